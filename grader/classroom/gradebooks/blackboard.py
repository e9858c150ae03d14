"""A download of Blackboard's Grade Center."""

import re

from grader.classroom.gradebooks.layout import Layout, only_these_marks
from grader.classroom.sheets import Row, Sheet

# As in "Lab 3 [Total Pts: 30 Score] |2730988". Older versions have only the id.
_AFTER_THE_TITLE = r" ?(?:\[[^][]*:[^][]*\] ?)?\| ?\d+$| ?\[total pts:[^][]*\]$"
_BRACKETS = re.compile(r"\[[^][]*: ?([^][]*)\][^][]*$")
# Such a column would not take a number for points.
_OTHER_DISPLAYS = ("percentage", "letter", "text", "complete", "pourcentage", "lettre")
_USERNAME = 2
_FEEDBACK_TITLES = ("grading notes", "notes format", "feedback to learner", "feedback format")


class Blackboard(Layout):
    system = "blackboard"
    upload_name = "blackboard-upload.csv"
    after_the_title = _AFTER_THE_TITLE

    @classmethod
    def id_column_in(cls, sheet: Sheet, header: Row) -> int:
        titles = header.titles
        marks = [n for n, title in enumerate(titles) if re.search(_AFTER_THE_TITLE, title)]
        if marks and "username" in titles:
            return titles.index("username")
        # In any language, it follows the last name and the first.
        is_translated = marks and marks[0] > _USERNAME and _BRACKETS.search(titles[marks[0]])
        return _USERNAME if is_translated else -1

    def columns_for_marks(self) -> list[int]:
        return [n for n, title in enumerate(self.titles) if re.search(_AFTER_THE_TITLE, title)]

    def name_in(self, row: Row) -> str:
        by_place = f"{row[1]} {row[0]}".strip() if self.id_column == _USERNAME else ""
        return super().name_in(row) or by_place

    def points_in(self, row: Row) -> str:
        found = _BRACKETS.search(self.titles[self.column])
        text = found[1] if found else ""
        points = re.fullmatch(r"([\d.,]+)(?: (\D+))?", text)
        is_clear = points and not (points[2] or "").startswith(_OTHER_DISPLAYS)
        return points[1] if points and is_clear else text

    def comment_column(self) -> int:
        # With several columns of marks, there is no telling which one it is about.
        is_alone = len(self.columns_for_marks()) == 1
        return self.column_titled(["feedback to learner"]) if is_alone else -1

    def before_commenting(self, row: Row) -> None:
        column = self.column_titled(["feedback format"])
        # Smart text takes HTML too, and keeps the line breaks of the instructor's own comment.
        if column >= 0 and row[column] != "SMART_TEXT":
            self.sheet.put(row, column, "HTML")

    def upload(self, marked: list[Row]) -> bytes:
        others = set(self.columns_for_marks()) - {self.column}
        if others:
            others |= {n for n, title in enumerate(self.titles) if title in _FEEDBACK_TITLES}
        columns = [n for n in range(len(self.titles)) if n not in others]
        return self.sheet.extract([self.header, *marked], columns)

    def advice(self) -> str:
        return only_these_marks("Blackboard")
