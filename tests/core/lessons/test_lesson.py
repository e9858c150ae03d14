import pytest

from grader.core.checks.check_files import checks_without_imports
from grader.core.errors import LessonError
from grader.core.lessons.reader import load_lesson, read_lesson
from tests.support.lessons import CHECKS, HALF_FIXED, SOLUTION, STARTER, write_lesson


def test_defaults(tmp_path):
    lesson = load_lesson(write_lesson(tmp_path / "07-stall"))
    assert (lesson.id, lesson.title, lesson.kind) == ("stall", "The stall", "exercise")
    assert (lesson.xp, lesson.timeout, lesson.requires, lesson.forbid) == (100, 2, (), ())
    assert [[hint.cost for hint in bug.hints] for bug in lesson.bugs] == [[5, 10], [20]]
    assert lesson.starter["stall.py"].decode() == HALF_FIXED.replace("sum(prices", "sum(prices[1:]")
    assert lesson.variants.with_bugs({2}) == {"stall.py": HALF_FIXED.encode()}


def test_every_setting(tmp_path):
    values = {"id": "till", "title": "Till", "xp": 0, "difficulty": "hard", "minutes": 5}
    values |= {"timeout": 0.5, "tags": ["sums"], "requires": ["rich>=14"], "forbid": ["sorted"]}
    toml = "".join(f"{key} = {value!r}\n" for key, value in values.items())
    lesson = load_lesson(write_lesson(tmp_path / "stall", {"lesson.toml": toml}))
    for key, value in values.items():
        assert getattr(lesson, key) == (tuple(value) if isinstance(value, list) else value)


def test_a_chapter_needs_no_code(course):
    lesson = load_lesson(course / "market/03-reading")
    assert (lesson.kind, lesson.xp, lesson.bugs) == ("chapter", 150, ())


@pytest.mark.parametrize(
    "line",
    [
        *('xp = "100"', "xp = -1", "xp = true", "timeout = 0", "timeout = nan", 'kind = "quiz"'),
        *('id = "../up"', 'tags = "a"', 'requires = ["-e ."]', 'forbid = ["a()"]', "format = 2"),
        "xp = “1”",
    ],
)
def test_a_bad_setting_is_reported_with_its_line(tmp_path, line):
    folder = write_lesson(tmp_path / "stall", {"lesson.toml": f'title = "T"\n{line}\n'})
    with pytest.raises(LessonError) as caught:
        load_lesson(folder)
    assert [(p.file.name, p.line) for p in caught.value.problems] == [("lesson.toml", 2)]


@pytest.mark.parametrize(
    ("files", "place", "cause"),
    [
        ({"lesson.toml": None}, "lesson.toml", "missing"),
        ({"lesson.toml": "xp = 1"}, "lesson.toml", "no title"),
        ({"lesson.md": None}, "lesson.md", "missing"),
        ({"starter/stall.py": None}, "starter", "no Python file"),
        ({"solution/stall.py": None}, "solution/stall.py", "missing"),
        ({"solution/extra.py": ""}, "starter/extra.py", "missing"),
        ({"checks/test_stall.py": None, "checks/hidden/test_a.py": ""}, "checks", "no checks"),
    ],
)
def test_a_missing_part_is_named(tmp_path, files, place, cause):
    (problem,) = read_lesson(write_lesson(tmp_path / "stall", files))[1]
    assert problem.file == tmp_path / "stall" / place
    assert cause in problem.cause


def test_checks_come_with_helpers_but_without_litter_or_hidden_ones(tmp_path):
    names = ["a_test.py", "conftest.py", "data/x.csv", "hidden/test_b.py", ".DS_Store", "a.py~"]
    files = {f"checks/{name}": "" for name in names} | {"checks/test_stall.py": None}
    lesson = load_lesson(write_lesson(tmp_path / "stall", files))
    assert (list(lesson.visible_checks), list(lesson.checks)) == (names[:3], names[:4])


def test_the_version_follows_what_can_change_a_verdict(tmp_path):
    edits = [{}, {"lesson.md": "New."}, {"solution/stall.py": SOLUTION + "x = 1\n"}]
    edits += [{"checks/data.txt": "1"}, {"lesson.toml": 'title = "T"\ntimeout = 3'}]
    versions = [
        load_lesson(write_lesson(tmp_path / f"l{n}", e)).version for n, e in enumerate(edits)
    ]
    assert [versions.index(version) for version in versions] == [0, 0, 2, 3, 4]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them_make_the_same_lesson(tmp_path, encoding):
    texts = {"lesson.toml": 'title = "Marché"\n', "lesson.md": "Zoé\n## Debrief\nVoilà\n"}
    texts |= {"starter/stall.py": STARTER.replace("💡 : ", "").replace("Try", "Pèse")}
    texts |= {"solution/stall.py": SOLUTION, "checks/test_stall.py": CHECKS}
    folder = tmp_path / "le marché"
    clean = load_lesson(write_lesson(folder, texts))
    saved = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in texts.items()}
    assert load_lesson(write_lesson(folder, saved)) == clean


def test_only_checks_that_import_no_learner_module_get_its_names():
    checks = {
        "test_bare.py": b"import pytest  # import stall\n",
        "test_late.py": b"def test_a():\n    import stall\n",
        "test_package.py": b"from shop.till import total\n",
        "helper.py": b"",
    }
    assert checks_without_imports(checks, ["stall.py", "shop/till.py"]) == ["test_bare.py"]
