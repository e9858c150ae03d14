"""Tells which system a gradebook comes from."""

from pathlib import Path

from grader.classroom.gradebooks.any_roster import AnyRoster
from grader.classroom.gradebooks.blackboard import Blackboard
from grader.classroom.gradebooks.brightspace import Brightspace
from grader.classroom.gradebooks.canvas import Canvas
from grader.classroom.gradebooks.layout import Layout, no_such_column
from grader.classroom.gradebooks.moodle import Moodle
from grader.classroom.sheets import folded, sheets_in
from grader.core.errors import BugkataError
from grader.core.text.language import tr

# Moodle comes last: in an unknown language, little marks its worksheet out.
SYSTEMS: tuple[type[Layout], ...] = (Canvas, Brightspace, Blackboard, Moodle)

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def layout_of(path: Path, id_title: str | None) -> Layout:
    data = csv_bytes(path)
    if id_title:
        return _roster(path, data, id_title)
    for sheet in sheets_in(data):
        for header in sheet.top_rows():
            for system in SYSTEMS:
                if (id_column := system.id_column_in(sheet, header)) >= 0:
                    return system(path, sheet, header, id_column)
    raise BugkataError(
        tr(
            "{path} is neither a gradebook of Canvas, Blackboard or Brightspace, nor a Moodle "
            "grading worksheet. Export it as CSV, and leave its columns as they are. For any "
            "other roster, name its column of ids with --id-column.",
            path=path,
        )
    )


def csv_bytes(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        message = tr("{file} cannot be read: {reason}.", file=path, reason=error.strerror)
        raise BugkataError(message) from None
    if data.startswith(_WORKBOOKS):
        raise BugkataError(tr("{path} is a workbook or a zip. Save it as CSV.", path=path))
    return data


def _roster(path: Path, data: bytes, id_title: str) -> Layout:
    rows = [(sheet, row) for sheet in sheets_in(data) for row in sheet.top_rows()]
    if not rows:
        raise BugkataError(tr("{path} holds no table. Export it again.", path=path))
    # A title above the table may have the same words, but has fewer cells.
    rows.sort(key=lambda each: -sum(map(bool, each[1].cells)))
    for sheet, header in rows:
        if header.titles.count(folded(id_title)) == 1:
            return AnyRoster(path, sheet, header, header.titles.index(folded(id_title)))
    raise no_such_column(path, "--id-column", id_title, rows[0][1].cells)
