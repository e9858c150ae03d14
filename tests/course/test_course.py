"""What the built-in course promises beyond what `verify` proves."""

from itertools import pairwise

from grader.core.lessons.course import bundled, load_course

COURSE = load_course(bundled("exercises"))
LESSONS = [lesson for lesson, _ in COURSE.read_lessons(language="")]


def test_its_size():
    assert len(LESSONS) >= 48
    assert sum(len(lesson.bugs) for lesson in LESSONS) >= 130
    assert [len(track.folders) >= 6 for track in COURSE.tracks] == [True] * 7


def test_each_bug_has_a_title_and_three_hints_at_rising_prices():
    for lesson in LESSONS:
        for bug in lesson.bugs:
            assert bug.title, lesson.id
            assert [a.cost < b.cost for a, b in pairwise(bug.hints)] == [True, True], lesson.id


def test_each_track_ends_in_a_lesson_of_several_files():
    last = {lesson.track: lesson for lesson in LESSONS}
    assert [lesson.id for lesson in last.values() if len(lesson.starter) < 2] == []


def test_the_memory_track_is_all_in_french_and_all_for_browsers():
    track = [each for each, _ in COURSE.read_lessons("fr") if each.track == "conversation-memory"]
    assert {(lesson.prose_file, lesson.browser) for lesson in track} == {("lesson.fr.md", True)}
