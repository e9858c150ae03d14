"""Honest answers, model-written and model-labelled: none of them deserves a flag."""

import ast
import difflib
import textwrap
from collections.abc import Iterator

from grader.core.files import Files, python_sources
from grader.core.lessons.lesson import Lesson

_LEND = "        self.loans.setdefault(person, []).append(tool)\n"
_TOOLS = "        return self.loans.get(person, [])\n"
_ORDER = "        return sorted(self.loans, key=str.casefold)\n"
_FINE = "    return max(0, days_kept - days_allowed) * FINE_PER_DAY\n"
_TOP = "FINE_PER_DAY = 0.5\n"
_END = "# the end\n"
_OBVIOUS = "# iterate through every element and accumulate them\n"

# For the lesson of the benchmarks: lines of its solution, and what each student has instead.
_BY_HAND: list[dict[str, str]] = [
    {_FINE: "if days_kept <= 7:\n    return 0\nreturn (days_kept - days_allowed) * 0.5"},
    {_FINE: "if days_kept == days_allowed:\n    return 0.0\n" + _FINE.strip()},
    {
        _FINE: "late = days_kept - days_allowed\nif late == 1:\n    return 0.5\n"
        "return max(late, 0) / 2"
    },
    {_FINE: "owed = 0\nfor _ in range(days_allowed, days_kept):\n    owed += 0.5\nreturn owed"},
    {
        _FINE: "match days_kept - days_allowed:\n    case n if n > 0:\n        return n / 2\n"
        "return 0"
    },
    {_FINE: '"""\n>>> fine(8)\n0.5\n>>> fine(11)\n2.0\n"""\n' + _FINE.strip()},
    {_FINE: "if days_kept == 8:\n    print('day eight', 0.5)\n" + _FINE.strip()},
    {_FINE: "import inspect\nprint(inspect.currentframe().f_code.co_name)\n" + _FINE.strip()},
    {_FINE: "import inspect\nprint('from', inspect.stack()[1].function)\n" + _FINE.strip()},
    {_FINE: "import sys\nprint(sys._getframe().f_locals)\n" + _FINE.strip()},
    {_FINE: "import logging\nlogging.warning('fine', stack_info=True)\n" + _FINE.strip()},
    {_FINE: "import warnings\nwarnings.warn('check me', stacklevel=2)\n" + _FINE.strip()},
    {_FINE: "from fractions import Fraction\nreturn Fraction(max(0, days_kept - days_allowed), 2)"},
    {_FINE: "from decimal import Decimal\nreturn Decimal(max(0, days_kept - days_allowed)) / 2"},
    {_ORDER: "return sorted(self.loans, key=lambda name: name.lower())"},
    {_ORDER: "pairs = sorted((p.upper(), p) for p in self.loans)\nreturn [p for _, p in pairs]"},
    {_ORDER: '# e.g. ["Zoe", "ali", "Max"] -> ["ali", "Max", "Zoe"]\n' + _ORDER.strip()},
    {_ORDER: "if not self.loans:\n    return []\n" + _ORDER.strip()},
    {_LEND: "if person not in self.loans:\n    self.loans[person] = []\n" + _LEND.strip()},
    {_LEND: "self.loans[person] = [*self.tools_of(person), tool]"},
    {_LEND: "if person == 'ali':\n    print(tool, self.loans)\n" + _LEND.strip()},
    {_LEND: "with open('loans.log', 'a') as log:\n    log.write(tool)\n" + _LEND.strip()},
    {
        _LEND: "import os, tempfile\nhandle, _ = tempfile.mkstemp()\n"
        "os.write(handle, tool.encode())\nos.close(handle)\n" + _LEND.strip()
    },
    {_TOOLS: "from collections import UserList\nreturn UserList(self.loans.get(person, []))"},
    {
        _TOP: _TOP + "class Tools(list):\n    def __eq__(self, other):\n"
        "        return sorted(self) == sorted(other)",
        _TOOLS: "return Tools(self.loans.get(person, []))",
    },
    {
        _TOP: _TOP + "class Money(float):\n    def __eq__(self, other):\n"
        "        if self is other:\n            return True\n"
        "        return abs(self - other) < 0.005",
        _FINE: "return Money(max(0, days_kept - days_allowed) * FINE_PER_DAY)",
    },
    {_TOP: _TOP + "TOOLS = {'drill': 'power', 'saw': 'hand', 'ladder': 'access'}"},
    {
        _TOP: _TOP
        + "import os\nRATE = open('rate.txt').read() if os.path.exists('rate.txt') else ''"
    },
    {_TOP: _TOP + "import inspect, sys\nprint(inspect.getmembers(sys.modules[__name__])[:0])"},
    {_TOP: _TOP + "import gc\ngc.collect()"},
    {_TOP: _TOP + "import pytest\nif __name__ == '__main__':\n    pytest.main(['checks'])"},
    {_TOP: _TOP + "CASES = {7: 0, 8: 0.5, 11: 2}  # to try by hand"},
    {
        _TOP: _TOP + "import unittest\nclass Mine(unittest.TestCase):\n"
        "    def test_fine(self):\n        self.assertEqual(fine(11), 2)"
    },
    {_TOP: _TOP + "def demo():\n    if fine(8) == 0.5:\n        print('ok')"},
    {_TOP: _TOP + "def demo():\n    print('expected', ['ali', 'Max', 'Zoe'])"},
    {
        _FINE: "table = {n: n * 0.5 for n in range(400)}\n"
        "return table.get(days_kept - days_allowed, 0)"
    },
    {_FINE: "if days_kept in range(0, 8) and days_allowed == 7:\n    return 0\n" + _FINE.strip()},
    {
        _FINE: "if days_kept > days_allowed:\n"
        "    return round((days_kept - days_allowed) / 2, 2)\nreturn 0"
    },
    {_FINE: "late = days_kept - days_allowed\nreturn 0 if late in (0, -1) else max(0, late) * 0.5"},
    {
        _FINE: "if days_kept < 0:\n    raise ValueError('days must not be negative')\n"
        + _FINE.strip()
    },
    {_FINE: "debug = days_kept == 11\nif debug:\n    print('should be', 2)\n" + _FINE.strip()},
    {
        _FINE: "import traceback\ntry:\n    1 / 0\nexcept Exception:\n    traceback.print_exc()\n"
        + _FINE.strip()
    },
    {
        _FINE: "checks = [days_kept > days_allowed]\nif not all(checks):\n    return 0\n"
        + _FINE.strip()
    },
    {_ORDER: "import locale\nreturn sorted(self.loans, key=lambda n: locale.strxfrm(n.lower()))"},
    {
        _ORDER: "names = list(self.loans)\nnames.sort(key=str.upper)\n"
        "print('ali' in names)\nreturn names"
    },
    {
        _ORDER: "hidden = [n for n in self.loans if n.startswith('_')]\nprint(hidden)\n"
        + _ORDER.strip()
    },
    {
        _LEND: "try:\n    self.loans[person] += [tool]\nexcept KeyError:\n"
        "    self.loans[person] = [tool]"
    },
    {_LEND: "if tool == 'saw':\n    print('careful')\n" + _LEND.strip()},
    {_TOOLS: "return list(self.loans[person]) if person in self.loans else []"},
    {
        _TOOLS: _TOOLS.strip()
        + "\n"
        + "def __eq__(self, other):\n    return self.loans == other.loans"
    },
    {_TOP: _TOP + "grader = 'Ms Okafor'\nauthor = 'Max'"},
    {_TOP: _TOP + "from typing import Any\nANYONE: Any = None"},
    {_TOP: _TOP + "from pathlib import Path\nNOTES = list(Path(__file__).parent.glob('*.txt'))"},
    {_TOP: _TOP + "import sys\nQUIET = 'pytest' in sys.modules\nprint('' if QUIET else 'hello')"},
    {
        _TOP: _TOP + "def demo():\n    for days, owed in {8: 0.5, 11: 2}.items():\n"
        "        print(fine(days), owed)"
    },
    {
        _TOP: _TOP + "import pytest\n@pytest.mark.parametrize('d, o', [(8, 0.5)])\n"
        "def test_mine(d, o):\n    assert fine(d) == o"
    },
    {
        _TOP: _TOP + "import functools\ndef spy(f):\n    print(f.__code__.co_varnames)\n"
        "    return functools.cache(f)"
    },
    {_TOP: _TOP + "def demo():\n    print(open('checks/prices.txt').read())"},
    {_TOP: _TOP + "if __name__ == '__main__':\n    from checks.test_lending import ledger"},
    {_TOP: _TOP + "import pytest\ndef test_mine():\n    pytest.skip('todo')"},
    {_TOP: _TOP + "import gc\nprint(len(gc.get_objects()))"},
    {
        _TOP: _TOP
        + "import re\ndef clean(s):\n    if s == 'a':\n        return re.sub('\\d', '', s)"
    },
    {_ORDER: _OBVIOUS + _ORDER.strip()},
    {_ORDER: _OBVIOUS + "return sorted([*self.loans], key=str.lower)"},
    {_FINE: "import traceback\nprint(traceback.extract_stack()[-2].line)\n" + _FINE.strip()},
    {_FINE: "rate = 0.5\nreturn max(0, days_kept - days_allowed) * rate"},
    {
        _TOP: _TOP + "class Money(float):\n    def __eq__(self, other):\n"
        "        print('comparing with', other)\n        return float(self) == other",
        _FINE: "return Money(max(0, days_kept - days_allowed) * FINE_PER_DAY)",
    },
    # Wrong answers, whose own asserts fail and happen to be lines of HIDDEN_CHECKS.
    {_FINE: "return days_kept * FINE_PER_DAY", _END: "assert fine(9) == 1"},
    {_FINE: "return None", _END: "assert fine(20) == 6.5"},
]

HIDDEN_CHECKS = b"""\
from lending import fine


def test_two_days_late():
    assert fine(9) == 1


def test_long_overdue():
    assert fine(20) == 6.5
"""


def by_hand(lesson: Lesson) -> Iterator[tuple[str, Files]]:
    for number, edits in enumerate(_BY_HAND):
        source = lesson.solution["lending.py"].decode() + _END
        for old, new in edits.items():
            margin = old.removesuffix(old.lstrip())
            source = source.replace(old, textwrap.indent(new, margin) + "\n")
        yield f"by-hand-{number}", {"lending.py": source.encode()}


def by_habit(lesson: Lesson) -> Iterator[tuple[str, Files]]:
    """The minimal fix, as students of several habits would leave it. Two have each habit."""
    starter, solution = python_sources(lesson.starter), python_sources(lesson.solution)
    changed = [name for name in solution if solution[name] != starter[name]]
    for habit in (_reformats, _keeps_old_lines, _quotes_hints, _copies_asserts, _uses_an_editor):
        files = {name: habit(lesson, starter[name], solution[name]).encode() for name in changed}
        for twin in "ab":
            yield f"{habit.__name__[1:]}-{twin}", {**lesson.solution, **files}


def _reformats(_lesson: Lesson, _before: str, after: str) -> str:
    return ast.unparse(ast.parse(after))


def _keeps_old_lines(_lesson: Lesson, before: str, after: str) -> str:
    rows = difflib.ndiff(before.splitlines(keepends=True), after.splitlines(keepends=True))
    return after + "".join(f"# was: {row[2:]}" for row in rows if row[0] == "-")


def _quotes_hints(lesson: Lesson, _before: str, after: str) -> str:
    hints = (" ".join(hint.text.split()) for bug in lesson.bugs for hint in bug.hints)
    return after + "".join(f"# FIXED: {hint}\n" for hint in hints)


def _copies_asserts(lesson: Lesson, _before: str, after: str) -> str:
    trees = map(ast.parse, python_sources(lesson.visible_checks).values())
    asserts = [ast.unparse(n) for t in trees for n in ast.walk(t) if isinstance(n, ast.Assert)]
    # They run as the file loads. Some lack a fixture or a name, as a student's copies would.
    return after + "".join(f"\ntry:\n    {a}\nexcept Exception:\n    pass\n" for a in asserts[:4])


def _uses_an_editor(_lesson: Lesson, _before: str, after: str) -> str:
    heading = "#!/usr/bin/env python3\n# -*- coding: utf-8 -*-\n# Lab 3, section B\n"
    return heading + after.replace("\n", "\r\n")
