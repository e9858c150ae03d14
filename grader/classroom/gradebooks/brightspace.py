"""An export of Brightspace's grades."""

import re

from grader.classroom.gradebooks.layout import Layout, only_these_marks
from grader.classroom.sheets import Row, Sheet
from grader.core.text.language import tr

_KEYS = ("orgdefinedid", "org defined id", "username")
_END = "end-of-line indicator"
# As in "Lab 3 Points Grade <Numeric MaxPoints:30 Weight:10>".
_AFTER_THE_TITLE = r" points grade(?: <.*>)?$"


class Brightspace(Layout):
    system = "brightspace"
    upload_name = "brightspace-upload.csv"
    after_the_title = _AFTER_THE_TITLE

    @classmethod
    def id_column_in(cls, sheet: Sheet, header: Row) -> int:
        titles = header.titles
        if _END not in titles and not any(re.search(_AFTER_THE_TITLE, each) for each in titles):
            return -1
        return next((titles.index(key) for key in _KEYS if key in titles), -1)

    def columns_for_marks(self) -> list[int]:
        return [n for n, title in enumerate(self.titles) if re.search(_AFTER_THE_TITLE, title)]

    def id_in(self, row: Row) -> str:
        # Not every account has an OrgDefinedId.
        return super().id_in(row) or row[self.column_titled(["username"])].removeprefix("#")

    def points_in(self, row: Row) -> str:
        found = re.search(r"<.*maxpoints: ?([^ >]+)", self.titles[self.column])
        return found[1] if found else ""

    def upload(self, marked: list[Row]) -> bytes:
        keys = [n for n, title in enumerate(self.titles) if title in _KEYS]
        end = [n for n, title in enumerate(self.titles) if title == _END]
        return self.sheet.extract([self.header, *marked], [*keys, self.column, *end])

    def advice(self) -> str:
        by_name = tr("Brightspace's downloads hold no id of its gradebook, so they match by name.")
        return f"{only_these_marks('Brightspace')} {by_name}"
