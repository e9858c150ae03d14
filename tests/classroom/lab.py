"""A track of three lessons, two of which share a file's name."""

from tests.support.lessons import write_lesson, write_tree

TAX = "def tax(price):\n    # BUG 1: the rate is halved\n    return price * 10 // 100\n"
TAX_STARTER = "def tax(price):\n    return price * 10 // 100\n"
TAX_FIXED = "def tax(price):\n    return price * 20 // 100\n"
GREET = 'def greet(name):\n    # BUG 1: no comma\n    return "Hello " + name\n'
GREET_STARTER = 'def greet(name):\n    return "Hello " + name\n'
GREET_FIXED = 'def greet(name):\n    return "Hello, " + name\n'
TERMS = """\
due = 2027-02-08T23:59:00-05:00
late_per_day = 0.1
[weights]
stall = 2
[bug_weights.stall]
1 = 3
[extensions]
"102" = 2027-02-12T23:59:00-05:00
"""


def write_lab(folder, terms=TERMS):
    write_lesson(folder / "01-stall")
    for name, starter, solution, claim in (
        ("02-tax", TAX, TAX_FIXED, "main.tax(50) == 10"),
        ("03-greet", GREET, GREET_FIXED, "main.greet('Al') == 'Hello, Al'"),
    ):
        files = {
            "lesson.toml": f'title = "The {name[3:]}"\n',
            "lesson.md": "It is wrong.\n",
            "starter/main.py": starter,
            "solution/main.py": solution,
            "checks/test_main.py": f"import main\n\ndef test_it():\n    assert {claim}\n",
        }
        write_tree(folder / name, files)
    reading = {"lesson.toml": 'title = "Prices"\nkind = "chapter"\n', "lesson.md": "Read.\n"}
    write_tree(folder / "04-reading", reading)
    return write_tree(folder, {"assignment.toml": terms})
