"""A lesson as the page has it: the bundle that the build wrote, and the editor's texts."""

from dataclasses import dataclass, replace
from typing import Self

from grader.core.checks.own_tests import helpers_of_shown_tests, suite_of_tests, with_test_data
from grader.core.checks.report import Json
from grader.core.checks.sealed import is_sealed
from grader.core.checks.suite import Suite
from grader.core.checks.verdict import AnswerKey
from grader.core.files import Files, from_texts
from grader.core.lessons.kind import Kind
from grader.core.lessons.kinds import KINDS


@dataclass(frozen=True)
class BundledLesson:
    id: str
    kind: Kind
    suite: Suite
    key: AnswerKey
    is_large: bool
    plugins: tuple[str, ...]
    versions: dict[int, Files]
    """As in `Lesson.versions`. The page sends them only once the learner has written a test."""

    @classmethod
    def of(cls, bundle: Json) -> Self:
        """A drill or a daily case borrows a bundle, and has `planted` files over its starter."""
        suite = Suite.from_json(bundle)
        starter = _with_texts(suite.starter, bundle.get("planted", {}))
        versions = bundle.get("versions", {}).items()
        return cls(
            bundle["lesson"],
            KINDS[bundle["kind"]],
            replace(suite, starter=starter),
            AnswerKey.from_json(bundle["key"]) if bundle["key"] else AnswerKey([], [], {}, []),
            bundle["is_large"],
            tuple(bundle["plugins"]),
            {int(number): _with_texts(starter, changed) for number, changed in versions},
        )

    def offered(self, texts: dict[str, str]) -> Files:
        """The starter, with the editor's files over it."""
        return _with_texts(self.suite.starter, texts)

    def suite_of(self, tests: Files) -> tuple[Suite, Files]:
        """For the learner's own tests; and the files that they find beside the code."""
        checks, prefix = self.suite.checks, self.suite.sealed_prefix
        shown = {name: data for name, data in checks.items() if not is_sealed(name, prefix)}
        beside = with_test_data(helpers_of_shown_tests(shown, self.suite), tests)
        return suite_of_tests(tests, self.suite, self.versions), beside


def _with_texts(files: Files, texts: dict[str, str]) -> Files:
    return {**files, **from_texts(texts)}
