import pytest

from tests.support.lessons import write_lesson, write_tree


def listed(bugkata):
    result = bugkata("list", "--json")
    return [lesson["id"] for lesson in result.json["lessons"]], result.stderr


@pytest.mark.parametrize("name", ["sto", "STOCK", "02-stock"])
def test_an_id_may_be_shortened(bugkata, workspace, name):
    assert bugkata("start", name, "--json").json["lesson"] == "stock"


def test_a_whole_id_wins_over_a_longer_one(bugkata, workspace, course):
    write_lesson(course / "market/00-stall-keeper")
    assert bugkata("start", "stall", "--json").json["lesson"] == "stall"
    assert bugkata("start", "keep", "--json").json["lesson"] == "stall-keeper"


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("st", "several lessons: stall, stock"),
        ("raeding", "Did you mean reading?"),
        ("zebra", "bugkata list"),
        ("no/where", "lesson.toml"),
    ],
)
def test_a_wrong_id_gets_advice(bugkata, workspace, name, advice):
    assert advice in bugkata("show", name, status=2).stderr


def test_a_malformed_lesson_is_reported_spares_the_others_and_can_be_mended(
    bugkata, workspace, course
):
    write_tree(course, {"market/01-stall/lesson.toml": 'title = "x"\nxp = "lots"\n'})
    ids, warning = listed(bugkata)
    assert ids == ["stock", "reading"]
    assert "lesson.toml:2" in warning
    assert "xp = 100" in bugkata("start", "stall", status=2).stderr
    assert bugkata("start", "--json").json["lesson"] == "stock"
    write_tree(course, {"market/01-stall/lesson.toml": 'title = "x"\n'})
    assert listed(bugkata) == (["stall", "stock", "reading"], "")


def test_the_first_of_two_lessons_keeps_their_id(bugkata, workspace, course):
    write_lesson(course / "market/09-stall", {"lesson.toml": 'title = "Twin"\n'})
    ids, warning = listed(bugkata)
    assert (ids.count("stall"), "Duplicate id" in warning) == (1, True)
    assert "The stall" in bugkata("show", "stall").stdout
