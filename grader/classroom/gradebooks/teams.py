"""Reads who is in which team, for a gradebook that does not say."""

from pathlib import Path

from grader.classroom.gradebooks.layout import OTHER_IDS
from grader.classroom.gradebooks.moodle import TEAM_TITLES
from grader.classroom.gradebooks.recognition import csv_bytes
from grader.classroom.ids import plain_id
from grader.classroom.roster import Roster, Student
from grader.classroom.sheets import Row, folded, sheets_in
from grader.core.errors import BugkataError
from grader.core.text.language import tr

# The likeliest first: beside "Team", "Group" may be a section of the class.
_TEAMS = ("team", "team name", "équipe", "group_name", "group name", *TEAM_TITLES, "group code")
_CANVAS_ID = "canvas_user_id"
_IDS = ("id", _CANVAS_ID, "user_id", "login_id", *OTHER_IDS)


def read_teams(path: Path, roster: Roster) -> tuple[dict[str, str], list[str]]:
    """The team of each student, by their id; and the file's ids that are no student's."""
    titles, rows, team_column = _table(path)
    rows = [row for row in rows if row[team_column]]
    is_by_canvas_id = roster.system == "canvas" and _CANVAS_ID in titles

    def students_in(row: Row, column: int) -> list[Student]:
        label = plain_id(row[column])
        return roster.with_id(label) if is_by_canvas_id else roster.labelled(label)

    def fit(column: int) -> int:
        return sum(len(students_in(row, column)) == 1 for row in rows)

    others = [n for n, title in enumerate(titles) if n != team_column and "group" not in title]
    named = [n for n in others if titles[n] in _IDS and fit(n)]
    column = max(named or others, key=fit, default=-1)
    column = titles.index(_CANVAS_ID) if is_by_canvas_id else column
    if not fit(column):
        raise BugkataError(
            tr(
                "{path} puts no student of the gradebook in a team. Name each by their id, login "
                "or email there.",
                path=path,
            )
        )
    teams: dict[str, str] = {}
    spellings: dict[str, str] = {}
    unknown = []
    for row in rows:
        # Typed by hand, "Red" and "red" are one team.
        team = spellings.setdefault(folded(row[team_column]).rstrip("."), row[team_column])
        students = students_in(row, column)
        if len(students) != 1:
            unknown.append(f"{row[column]} ({team})")
        elif teams.setdefault(students[0].id, team) != team:
            raise BugkataError(
                tr(
                    "{path} puts {id} in two teams: {one} and {other}. Keep one row for them.",
                    path=path,
                    id=row[column],
                    one=teams[students[0].id],
                    other=team,
                )
            )
    return teams, unknown


def _table(path: Path) -> tuple[list[str], list[Row], int]:
    """The titles, the rows, and the column of the teams."""
    sheets = list(sheets_in(csv_bytes(path)))
    for sheet in sheets:
        for header in sheet.top_rows():
            titles = header.titles
            title = next((each for each in _TEAMS if each in titles), "")
            if title and sum(map(bool, titles)) > 1:
                return titles, sheet.below(header), titles.index(title)
    for sheet in sheets:
        rows = [row for row in sheet.rows if any(row.cells)]
        if any(row[1] for row in rows) and not any(cell for row in rows for cell in row.cells[2:]):
            return ["id", "team"], rows, 1
    raise BugkataError(
        tr(
            "{path} has no column of teams. Give Canvas's export of a group set, or a CSV file "
            "with the columns id and team.",
            path=path,
        )
    )
