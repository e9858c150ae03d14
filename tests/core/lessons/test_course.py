import pytest

from grader.core.errors import BugkataError
from grader.core.lessons.course import load_course
from tests.support.lessons import write_lesson, write_tree


def test_tracks_and_lessons_follow_their_folder_names(course):
    for name in ("bank/10-late", "bank/2-early"):
        write_lesson(course / name)
    loaded = load_course(course)
    assert (loaded.title, loaded.languages) == ("Market day", ("en",))
    ids = [f"{lesson.track}/{lesson.id}" for lesson, _ in loaded.read_lessons()]
    assert ids == ["bank/early", "bank/late", "market/stall", "market/stock", "market/reading"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_course_toml_orders_tracks_and_names_languages(course, encoding):
    write_lesson(course / "bank/01-loan")
    toml = 'title = "Été"\r\nlanguages = ["en", "fr"]\r\ntracks = ["market", "gone", "bank"]\r\n'
    loaded = load_course(write_tree(course, {"course.toml": toml.encode(encoding)}))
    assert (loaded.title, loaded.languages) == ("Été", ("en", "fr"))
    assert [track.id for track in loaded.tracks] == ["market", "bank"]
    assert [(problem.line, "gone" in problem.cause) for problem in loaded.warnings] == [(3, True)]


@pytest.mark.parametrize(
    ("toml", "cause"), [("title =", "not valid TOML"), ('title = "T"\nid = "STALL"', "Duplicate")]
)
def test_a_malformed_lesson_does_not_take_the_others_down(course, toml, cause):
    write_tree(course, {"market/02-stock/lesson.toml": toml})
    before, (problem,), after = (problems for _, problems in load_course(course).read_lessons())
    assert before == after == []
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (None, "is not a course"),
        ('format = 2\ntitle = "T"', "course.toml:1: Format 2 is newer"),
        ('title = "T"\ntracks = "a"', "course.toml:2: tracks cannot be"),
        ('title = "T"\nlanguages = []', "course.toml:2: languages cannot be"),
    ],
)
def test_a_bad_course_is_refused_with_the_cause(tmp_path, toml, message):
    with pytest.raises(BugkataError, match=message):
        load_course(write_tree(tmp_path, {"course.toml": toml}))
