"""Moodle's offline grading worksheet, whose titles are in the instructor's language."""

import re

from grader.classroom.gradebooks.layout import Layout
from grader.classroom.sheets import Row, Sheet
from grader.core.text.language import tr

TEAM_TITLES = ("group", "groupe", "gruppe", "grupo", "gruppo", "groep", "grupp", "grup", "grupa")

_PARTICIPANT = re.compile(r"[^\W\d][\D]*?(\d+)")
_STATUS_TITLES = ("status", "statut", "estado", "stato", "estat")
# By the title of the first column, which tells the worksheet's language.
_WORDS_FOR_LATE = {"identifier": "late", "identifiant": "retard"}
_TIME_TITLES = ("last modified (submission)", "dernière modification (travail remis)")
_FEEDBACK = re.compile(r"feedback|rétroaction|retroalimentación")
_COMMENTS = re.compile(r"[ck]omm?ent")


class Moodle(Layout):
    system = "moodle"
    default_column = "grade"

    @classmethod
    def id_column_in(cls, sheet: Sheet, header: Row) -> int:
        if sum(map(bool, header.cells)) <= 3 or re.search(r"\d", header[0]):
            return -1
        return 0 if any(_PARTICIPANT.fullmatch(row[0]) for row in sheet.below(header)[:1]) else -1

    def id_in(self, row: Row) -> str:
        found = _PARTICIPANT.fullmatch(row[0])
        return found[1] if found else ""

    def name_in(self, row: Row) -> str:
        # For blind marking, Moodle leaves out the column of names.
        is_blind = self.column_titled(_STATUS_TITLES) == 1 or self.column <= 2
        return row[0] if is_blind else row[1]

    def team_in(self, row: Row) -> str:
        return row[self.column_titled(TEAM_TITLES)]

    def points_in(self, row: Row) -> str:
        # In any language, the maximum follows the grade.
        return row[self.column + 1]

    def is_late(self, row: Row) -> bool | None:
        word, status = _WORDS_FOR_LATE.get(self.titles[0]), row[self.column_titled(_STATUS_TITLES)]
        return word in re.findall(r"\w+", status.casefold()) if word and status else None

    def time_column(self) -> int:
        if (known := self.column_titled(_TIME_TITLES)) >= 0:
            return known
        # In any language, two titles differ only in their brackets: the submission's comes first.
        stems = [title.rpartition("(")[0] for title in self.titles]
        later = range(self.column + 1, len(stems))
        return next((n for n in later if stems[n] and stems.count(stems[n]) == 2), -1)

    def comment_column(self) -> int:
        return self.column_titled(
            list(filter(_COMMENTS.search, filter(_FEEDBACK.search, self.titles)))
        )

    def advice(self) -> str:
        advice = tr(
            "Moodle skips each row that was graded since this worksheet was downloaded. For a "
            "regrade, download it again, or allow updating such records when you upload."
        )
        if self.comment_column() >= 0:
            return advice
        return advice + " " + tr("It has no Feedback comments column, so it holds no feedback.")
