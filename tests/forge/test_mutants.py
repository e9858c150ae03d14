"""What holds for all mutants, whatever their pattern."""

import ast
import bisect
import inspect

import pytest

from grader.forge.mutants import Mutant, mutants


def only(pattern, source):
    [mutant] = [mutant for mutant in mutants(source) if mutant.pattern == pattern]
    return mutant


def test_a_mutant_says_where_and_what():
    source = "class A:\n    def f(self, a):\n        return a < b\n"
    assert only("boundary-comparison", source) == Mutant(
        "boundary-comparison", 3, "A.f", source.replace("<", "<="), "return a < b", "return a <= b"
    )
    assert only("changed-number", "LIMIT = 3").function == ""


def test_a_deletion_has_nothing_after():
    mutant = only("missing-guard", "def f(a):\n    if a:\n        return\n\n    g()\n")
    assert (mutant.line, mutant.before, mutant.after) == (2, "if a:\nreturn", "")


@pytest.mark.parametrize(
    "source",
    [
        "x = ('é🐛', a < b)\n",
        "\ufeffx = a < b",
        "y = '\u2028'\n\x0c\nx = a < b\n",
        "if c:\r\n\tx = a<b\r\n",
        "x = ((a)  # or - so\n     < (b))\n",
        "x = a \\\n  < b\n",
        "@wrap\ndef f(): return '\\d', a < b\n",
    ],
)
def test_formatting_is_kept(source):
    assert only("boundary-comparison", source).source == source.replace("<", "<=")


def test_a_moved_line_keeps_tabs_and_line_endings():
    source = "def f(a):\r\n\tfor x in a:\r\n\t\tg(x)\r\n\treturn a\r\n"
    assert only("return-in-loop", source).source == source.replace("\treturn", "\t\treturn")


@pytest.mark.parametrize(
    "code",
    [
        '"""Doc."""',
        "a: Literal[1, True]",
        "def g(a: Literal[1]) -> Literal[2]: ...",
        "if __name__ == '__main__':\n        main(1)",
        "__all__ = ['a'] + b[1:]",
        "logger.info('%d', a + 1)",
        "if a > 1:\n        self._log.debug(a)",
        "error = ValueError('bad', a + 1)",
        "text = f'{a + 1:>3} left'",
        "text = g(timeout=5)",
    ],
)
def test_unobservable_code_is_left_alone(code):
    assert mutants(f"def f():\n    {code}\n") == []


def test_mutants_of_real_code_are_distinct_and_compile():
    source = inspect.getsource(bisect)
    found = mutants(source)
    trees = {ast.dump(ast.parse(text)) for text in [source, *(mutant.source for mutant in found)]}
    assert len(trees) == len(found) + 1 > 50
    assert [mutant.line for mutant in found] == sorted(mutant.line for mutant in found)
    for mutant in found:
        compile(mutant.source, "bisect.py", "exec")


def test_broken_source_is_refused():
    with pytest.raises(SyntaxError):
        mutants("def f(:")
