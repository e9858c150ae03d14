"""The pytest plugin that gives checks the `rng` fixture."""

import os
import random

import pytest

from grader.core.checks.bytecode_store import BYTECODE_FOLDER, make_or_recall
from grader.core.checks.job import Job
from grader.core.checks.seeds import essence_of, seed_of, with_seed, without_seed


class RngFixture:
    def take_up(self, job: Job) -> None:
        self._job = job
        self._seed = ""
        self._unchanged = {job.sources[name] for name in job.unchanged}
        self._store = os.path.join(os.path.dirname(job.folder), BYTECODE_FOLDER)

    def _essence_of(self, source: str) -> str:
        """Scanning a whole project takes longer than most of its checks."""
        if source not in self._unchanged:
            return essence_of(source)
        return make_or_recall(str, essence_of, source, "essence", self._store)

    @pytest.fixture
    def rng(self, request: pytest.FixtureRequest) -> random.Random:
        """Draws the same values for the same code, and others once that changes."""
        self._seed = self._seed or seed_of(self._job.sources, self._essence_of)
        salt = getattr(request, "param", self._job.seed_salt)
        return random.Random(f"{self._seed} {without_seed(request.node.nodeid)} {salt}")

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if self._job.seeds and "rng" in metafunc.fixturenames:
            metafunc.parametrize("rng", range(self._job.seeds), indirect=True, ids=with_seed)
