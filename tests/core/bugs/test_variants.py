"""Cutting bugs. A draft holds starter and solution at once, in the manner of a diff.

"1-" starts a line that only bug 1 has, "1+" a line that fixes it, and "#" a comment in the starter.
Lines with "s-" and "s+" differ between starter and solution, but belong to no bug.
"""

import ast
from itertools import combinations
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.core.bugs.annotations import read_annotations
from grader.core.bugs.variants import split_into_bugs


def cut_of(starter, solution):
    def encoded(files):
        return {n: t if isinstance(t, bytes) else t.encode() for n, t in files.items()}

    starter = encoded(starter)
    return split_into_bugs(starter, encoded(solution), read_annotations(starter, Path()).bugs)


def version(draft, bugs, annotated=False):
    return "".join(
        line[2:] + "\n"
        for line in draft
        if line[:2] in ("", "  ")
        or (line[0] == "#" and annotated)
        or line[1] == ("-" if line[0] in bugs else "+")
    )


def meaning(source):
    try:
        return ast.unparse(ast.parse(source))
    except SyntaxError:
        return [line for line in source.splitlines() if line.strip()]


def assert_every_mix_is_right(draft):
    numbers = sorted({line[0] for line in draft if line[:1].isdigit()})
    starter = version(draft, [*numbers, "s"], annotated=True)
    cut = cut_of({"m.py": starter}, {"m.py": version(draft, [])})
    assert {change.bug for change in cut.changes} == set(map(int, numbers)), starter
    for size in range(len(numbers) + 1):
        for mix in combinations(numbers, size):
            built = cut.with_bugs(set(map(int, mix)))["m.py"].decode()
            assert meaning(built) == meaning(version(draft, mix)), f"bugs {mix} of\n{starter}"


DRAFTS = {
    "adjacent": """
        # # BUG 1
        1-a = 0
        1+a = 1
        # # BUG 2
        2-b = 0
        2+b = 1
        2+c = b
    """,
    "missing guard, then a wrong line": """
          def mean(xs):
        #     # BUG 1
        1+    if not xs:
        1+        return 0
        #     # BUG 2
        2-    return sum(xs) // len(xs)
        2+    return sum(xs) / len(xs)
    """,
    "stray line, then a missing one": """
          def f(xs):
        #     # BUG 1
        1-    xs.clear()
        #     # BUG 2
        2+    return xs
    """,
    "swapped lines, marked at the second": """
        # # BUG 1
        1-a = 0
        1+a = 1
          def f(log):
        2+    log.flush()
              log.close()
        #     # BUG 2
        2-    log.flush()
    """,
    "line moved up out of a loop": """
          def f(xs):
        #     # BUG 1
        1-    xs = xs[1:]
              count = len(xs)
        2+    total = 0
              for x in xs:
        #         # BUG 2
        2-        total = 0
                  total += x
              return total
    """,
    "line moved down past another bug": """
          def f(log):
        #     # BUG 1
        1-    log.close()
              log.seek(0)
        #     # BUG 2
        2-    log.write(1)
        2+    log.write(2)
              log.flush()
        1+    log.close()
    """,
    "one line stray here and missing there": """
        # # BUG 1
          def peek(self):
        1-    self.count += 1
              return self.items[0]
        # # BUG 2
          def take(self):
        2+    self.count += 1
              return self.items.pop()
    """,
    "inside a literal": """
          PRICES = {
        #     # BUG 1
        1-    "plum": 30,
        1+    "plum": 3,
        #     # BUG 2
        2+    "pear": 4,
              "fig": 5,
          }
    """,
    "inside a long string": '''
        # # BUG 1
          QUERY = """
          # BUG 9: only text
        1-select name
        1+select id
          """
    ''',
    "indentation": """
          def f(xs):
              for x in xs:
        #         # BUG 1
        1-        print(-x)
        1+        print(x)
        #         # BUG 2
        2-        return xs
        2+    return xs
    """,
    "above a class, a decorator and a def": '''
        # # BUG 1
          class Cart:
              """A cart."""
        1-    items = []
        1+    items = ()
        #     # BUG 2
        2-    @staticmethod
        2+    @property
              def size(self):
                  return 1
        #     # BUG 3
        3+    @classmethod
              def make(cls):
                  return cls()
        #     # BUG 4
        4-    def add(self, xs=[]):
        4+    def add(self, xs=()):
                  """Add."""
                  return xs
    ''',
    "a missing method": '''
          class Cart:
              def size(self):
        #         # BUG 1
        1-        return 0
        1+        return 1
        #     # BUG 2
        2+    def __len__(self):
        2+        """How many."""
        2+        return 1
    ''',
    "a wrapped block": """
          def f(text):
        #     # BUG 1
        1-    return int(text)
        1+    try:
        1+        return int(text)
        1+    except ValueError:
        1+        return None
        # # BUG 2
        2-LIMIT = 0
        2+LIMIT = 9
    """,
    "syntax errors": """
        # # BUG 1
        1-def f(x)
        1+def f(x):
        #     # BUG 2
        2-    y = max(x, (1
        2+    y = max(x, 1)
        #     # BUG 3
        3-    return "a + y
        3+    return "a" + y
    """,
    "a string that is not returned": """
          def f(x):
              if x:
        #         # BUG 1
        1-        "yes"
        1+        return "yes"
              return "no"
    """,
    "a stub with only a docstring": '''
          def f(x):
        1-    """To do."""
        #     # BUG 1
        1+    return x
    ''',
    "a repeated number": """
        # # BUG 1
        1-a = 0
        # # BUG 2
        2-b = 0
        # # BUG 1
        1-c = 0
          d = 0
    """,
    "comments, docstrings, quotes and wrapping": '''
        s-"""Old."""
        s+"""New."""
        s-NAMES = ['a', 'b']  # old
        s+NAMES = [
        s+    "a",
        s+    "b",
        s+]
        s+
        s+# new
          def f():
        s+    """Only here."""
        #     # BUG 1
        1-    return 0
        1+    return 1
    ''',
    "an import that only the solution needs": """
        s+import math
          def f(x):
        #     # BUG 1
        1-    return int(x)
        1+    return math.ceil(x)
    """,
    "an import that only one bug needs": """
        1-import random
          def f(x):
        #     # BUG 1
        1-    return random.choice(x)
        1+    return x[0]
        # # BUG 2
        2-LIMIT = 0
        2+LIMIT = 9
    """,
    "a missing import": """
        # # BUG 1
        1+import json
          def f(x):
        #     # BUG 2
        2-    return json.dump(x)
        2+    return json.dumps(x)
    """,
    "a misspelt import": """
        # # BUG 1
        1-import jsno
        1+import json
          def f(x):
        #     # BUG 2
        2-    return json.dump(x)
        2+    return json.dumps(x)
    """,
    "a harmful import": """
        # # BUG 1
        1-import no_such_module
          a = 1
    """,
}


@pytest.mark.parametrize("name", DRAFTS)
def test_every_mix_of_bugs_can_be_built(name):
    assert_every_mix_is_right(dedent(DRAFTS[name]).splitlines())


def test_a_change_says_where_and_what_it_is():
    cut = cut_of({"m.py": "a = 0\nb = 1\n# BUG 4\nc = 0\n"}, {"m.py": "a = 1\nb = 1\nc = 1\n"})
    assert [(c.bug, c.file, c.line, c.buggy, c.fixed) for c in cut.changes] == [
        (None, "m.py", 1, "a = 0\n", "a = 1\n"),
        (4, "m.py", 4, "c = 0\n", "c = 1\n"),
    ]


def test_a_bug_spans_files():
    starter = {"a.py": "# BUG 1\nx = 0\n# BUG 2\ny = 0\n", "b/c.py": "# BUG 1\nz = 0"}
    cut = cut_of(starter, {"a.py": "x = 1\ny = 1\n", "b/c.py": "z = 1"})
    assert cut.with_bugs({1}) == {"a.py": b"x = 0\ny = 1\n", "b/c.py": b"z = 0\n"}
    assert cut.with_bugs({2}) == {"a.py": b"x = 1\ny = 0\n", "b/c.py": b"z = 1"}


@pytest.mark.parametrize("starter", ["a = 0\nb = 1\nc = 0\n", "import jsno\na = 1\nb = 1\nc = 1\n"])
def test_a_starter_without_annotation_is_one_bug(starter):
    cut = cut_of({"m.py": starter}, {"m.py": "a = 1\nb = 1\nc = 1\n"})
    assert cut.with_bugs({1}) == {"m.py": starter.encode()}


def test_bugs_in_a_data_file():
    starter = {"shop.ini": "# BUG 1\nvat = 2\n# BUG 2\nopen = no\n"}
    cut = cut_of(starter, {"shop.ini": "vat = 20\nopen = yes\n"})
    assert cut.with_bugs({2}) == {"shop.ini": b"vat = 20\nopen = no\n"}
    assert cut.with_bugs({1, 2}) == {"shop.ini": b"vat = 2\nopen = no\n"}


@pytest.mark.parametrize(
    ("buggy", "fixed"),
    [
        (b"\x89PNG\r\n\0\xff", b"\x89PNG\r\n\0\xfe"),
        (b"caf\xe9\n", "café\n".encode()),
        (b"a,b\r\n1,2\r\n", b"a,b\r\n1,3\r\n"),
        (b"a \n\n", b"a\n"),
    ],
)
def test_a_buggy_data_file_keeps_its_bytes(buggy, fixed):
    assert cut_of({"data": buggy}, {"data": fixed}).with_bugs({1}) == {"data": buggy}


def test_a_file_without_a_solution_does_not_stop_the_cut():
    cut = cut_of({"a.py": "x = 0\n", "b.py": "y = 0\n"}, {"a.py": "x = 1\n"})
    assert [change.file for change in cut.changes] == ["a.py"]


MODULE = '''\
"""Stock for a shop."""

import json

LIMITS = {
    "plum": 10,
    "pear": 20,
    "fig": 30,
}


class Stock:
    """What is on the shelves."""

    def __init__(self, owner):
        self.owner = owner
        self.items = {}
        self.log = []

    @property
    def size(self):
        count = 0
        for amount in self.items.values():
            count += amount
            self.log.append(amount)
        return count

    def add(self, name, amount=1):
        """Shelve some."""
        if amount < 0:
            self.log.append(name)
            raise ValueError(name)
        held = self.items.get(name, 0)
        self.items[name] = min(
            held + amount,
            LIMITS[name],
        )
        self.log.append(name)
        return self


def save(stock, path):
    with open(path, "w") as file:
        json.dump(stock.items, file)
        file.flush()
    stock.log.clear()
    return stock
'''.splitlines()
CODE = [n for n, line in enumerate(MODULE) if line and '"""' not in line and "import" not in line]


@st.composite
def drafts(draw):
    start = draw(st.integers(0, len(CODE) - 4))
    nearby = CODE[start : start + draw(st.sampled_from([4, 8, len(CODE)]))]
    places = draw(st.lists(st.sampled_from(nearby), min_size=2, max_size=4, unique=True))
    draft = []
    for index, line in enumerate(MODULE):
        if index not in places:
            draft.append("  " + line)
            continue
        n = places.index(index) + 1
        code = line.lstrip()
        pad = line.removesuffix(code)
        edits = [[f"{n}-{pad}{code[:-1]}_{n}{code[-1]}", f"{n}+{line}"]]
        if code[-1] not in ":({" and code not in ")}":
            stray = f"{n}-{pad}stray({n})" + (": 0," if code[0] == '"' else "," * (code[-1] == ","))
            edits += [[f"{n}+{line}"], [stray, "  " + line]]
            if pad and code[-1] != ",":
                edits.append([f"{n}-{line[4:]}", f"{n}+{line}"])
        draft += [f"# {pad}# BUG {n}: planted", *draw(st.sampled_from(edits))]
    return draft


@settings(max_examples=150)
@given(drafts())
def test_planted_bugs_come_apart_as_they_were_planted(draft):
    assert_every_mix_is_right(draft)
