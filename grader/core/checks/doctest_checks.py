"""Runs the examples of each docstring as one check, among the names of the learner's module."""

import doctest
import importlib
from collections.abc import Iterator
from typing import Any, cast

import pytest
from _pytest import doctest as pytest_doctest

from grader.core.checks.check_files import DOCTEST_SUFFIX
from grader.core.checks.docstring_examples import read_sections
from grader.core.checks.report import Comparison
from grader.core.checks.values import shorten
from grader.core.checks.written_check import Mismatch, WrittenCheck
from grader.core.text.language import tr

_LONGEST_OUTPUT = 600


class DoctestFile(pytest.Module):
    def __init__(self, *, text: str, **options: Any) -> None:
        super().__init__(**options)
        self._text = text

    def _getobj(self) -> object:
        return importlib.import_module(self.path.name.removesuffix(DOCTEST_SUFFIX))

    def collect(self) -> Iterator[pytest.Item]:
        runner = pytest_doctest._get_runner(
            pytest_doctest._get_checker(),
            verbose=False,
            optionflags=pytest_doctest.get_optionflags(self.config),
            continue_on_failure=False,
        )
        for name, line, examples in read_sections(self._text):
            test = doctest.DocTestParser().get_doctest(examples, {}, name, str(self.path), line)
            yield _Examples.from_parent(cast(Any, self), name=name, runner=runner, dtest=test)


class _Examples(pytest.DoctestItem, WrittenCheck):
    def setup(self) -> None:
        self.file, self.line = self.nodeid.partition("::")[0], self.dtest.lineno or 1
        self.source = [f">>> {self.dtest.examples[0].source.rstrip()}"]
        assert isinstance(self.parent, DoctestFile)
        self.dtest.globs = dict(vars(self.parent.obj))
        super().setup()

    def runtest(self) -> None:
        try:
            return super().runtest()
        except doctest.UnexpectedException as unexpected:
            self._point_at(unexpected.example)
            error = unexpected.exc_info[1]
        except doctest.DocTestFailure as failure:
            self._point_at(failure.example)
            got, wanted = map(_shown, (failure.got, failure.example.want))
            message = tr("It gives {got}, and should give {wanted}", got=got, wanted=wanted)
            error = Mismatch(message, Comparison("==", got, wanted, wanted))
        raise error

    def _point_at(self, example: doctest.Example) -> None:
        upto = [each for each in self.dtest.examples if each.lineno <= example.lineno]
        self.source = [line for each in upto for line in each.source.rstrip().split("\n")]
        self.line += example.lineno + 1


def _shown(output: str) -> str:
    lines = output.rstrip("\n").split("\n")
    if lines[0].startswith("Traceback (most recent call last)"):
        lines = lines[-1:]
    return shorten("\n".join(lines), _LONGEST_OUTPUT) or tr("(nothing)")
