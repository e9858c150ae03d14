"""Tells which hand-ins are one student's, or one team's, and so are alike by right."""

import re

from grader.classroom.copies import plain, student_behind
from grader.classroom.handins import Handin
from grader.core.lessons.lesson import Lesson

# For a team's work, older Moodles write a copy for each member, after the team's name.
_TEAM = re.compile(r"((?:team|group|groupe|gruppe|grupo|équipe)\b[^-]*)-", re.IGNORECASE)


def owner_of(handin: Handin, lesson: Lesson) -> str:
    if handin.system == "moodle" and (team := _TEAM.match(handin.student)):
        return f"team {team[1]}"
    if handin.student_id:
        return f"id {handin.system} {handin.student_id}"
    name = student_behind(handin.student).casefold()
    # Files that are named after the lesson say nothing of whose they are.
    is_anonymous = plain(f"{name}.py") in map(str.casefold, lesson.starter) or name == lesson.id
    return f"path {handin.path}" if is_anonymous or not name else f"name {name}"
