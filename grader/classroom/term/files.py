"""A term as a page, a spreadsheet and JSON."""

import csv
import io
from pathlib import Path

from grader.classroom.pages import render
from grader.classroom.results import as_spreadsheet_text
from grader.classroom.term.overview import Overview, Row
from grader.classroom.term.slipping import GAP, rule, signed
from grader.classroom.term.weeks import Entry
from grader.core.checks.report import Json
from grader.core.errors import BugkataError
from grader.core.text.language import tr
from grader.storage.atomic import write_atomically

MARKER = ".bugkata-term"
PAGE = "term.html"
SHEET = "term.csv"


def check_term_folder(out: Path) -> None:
    taken = [out / name for name in (PAGE, SHEET) if (out / name).exists()]
    if out.is_file() or (taken and not (out / MARKER).is_file()):
        path = taken[0] if taken else out
        raise BugkataError(
            tr("{path} exists, and bugkata did not make it. Name another.", path=path)
        )


def write_term(term: Overview, out: Path) -> None:
    page = render(
        "term", title=tr("The term"), term=term, rule=rule(), gap=GAP, signed=signed, sortable=True
    )
    for name, data in ((MARKER, b""), (PAGE, page), (SHEET, _sheet(term))):
        write_atomically(out / name, data)


def _sheet(term: Overview) -> bytes:
    weeks = [f"{number}. {week.title}" for number, week in enumerate(term.weeks, 1)]
    closing = ["mean", "missing", "late", "flags", "trend", "change", "reason", "bugs_missed"]
    header: list[object] = ["student", "student_id", "matched_by", *weeks, *closing]
    rows = [header, *map(_cells, term.rows)]
    text = io.StringIO()
    csv.writer(text).writerows(map(as_spreadsheet_text, row) for row in rows)
    # The mark makes Excel read names in any script.
    return text.getvalue().encode("utf-8-sig", "replace")


def _cells(row: Row) -> list[object]:
    return [
        *(row.name, row.id, row.match),
        *(each.status if each.score is None else _rounded(each.score) for each in row.entries),
        _rounded(row.mean),
        sum(each.status == "missing" for each in row.entries),
        sum(each.is_late for each in row.entries),
        sum(each.flags for each in row.entries),
        *row.trend,
        " | ".join(f"{title} ({tally.missed}/{tally.met})" for title, tally in row.misses),
    ]


def term_json(term: Overview) -> Json:
    weeks = [
        {
            "title": week.title,
            "path": str(week.path),
            "due": week.due and week.due.isoformat(),
            "median": _rounded(median),
        }
        for week, median in zip(term.weeks, term.medians, strict=True)
    ]
    patterns = [
        {
            "pattern": each.kind.pattern or None,
            "title": each.title,
            "met": each.total.met,
            "missed": each.total.missed,
            "recurring": each.is_recurring,
            "by_week": [
                _rounded(each.by_week[n].rate) if n in each.by_week else None
                for n in range(len(weeks))
            ],
        }
        for each in term.misses
    ]
    students = list(map(_student_json, term.rows))
    return {"weeks": weeks, "students": students, "patterns": patterns, "notes": term.notes()}


def _student_json(row: Row) -> Json:
    return {
        "name": row.name,
        "id": row.id,
        "matched_by": row.match,
        "weeks": list(map(_entry_json, row.entries)),
        "mean": _rounded(row.mean),
        "trend": row.trend.state or None,
        "change": row.trend.change,
        "reason": row.trend.reason,
        "missed": [{"title": title, "met": t.met, "missed": t.missed} for title, t in row.misses],
    }


def _entry_json(entry: Entry) -> Json:
    score = _rounded(entry.score)
    return {"status": entry.status, "score": score, "late": entry.is_late, "flags": entry.flags}


def _rounded(share: float | None) -> float | None:
    return None if share is None else round(share, 4)
