"""Lets the notebooks of a hand-in stand for the Python files that it lacks."""

import contextlib

from grader.classroom.copies import plain
from grader.classroom.file_matching import is_worked_on
from grader.classroom.items import Item, RefusedError
from grader.classroom.notebook_files import Notebook, NotebookFile
from grader.classroom.notebooks import is_named_as_a_notebook, is_notebook
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr


class Notebooks:
    def __init__(self, lesson: Lesson, items: list[Item]) -> None:
        self._lesson = lesson
        self._items = list(filter(is_named_as_a_notebook, items))
        self._has_one_module = sum(name.endswith(".py") for name in lesson.starter) == 1
        self._read: dict[Item, Notebook] = {}
        self.files: dict[Item, NotebookFile] = {}
        """What lies behind each item that was made of a notebook."""

    def __bool__(self) -> bool:
        return bool(self._items)

    def attempts_at(self, name: str) -> list[Item]:
        """Each notebook's version of the lesson's file, as an item of the notebook's name."""
        found = []
        for item in self._items:
            may_be_its_cells = self._has_one_module or _stem(item.name) == _stem(name)
            try:
                found += self._attempt(item, name, may_be_its_cells)
            except RefusedError:
                if may_be_its_cells:
                    raise
        return found

    def passed_over_for(self, graded: Item, name: str) -> list[Item]:
        """The notebooks that may be the real answer, as `graded` is older or is the starter."""
        original = self._lesson.starter[name]
        is_untouched = not is_worked_on(graded, original)
        found = []
        for item in self._items:
            if is_untouched or item.time > graded.time:
                # Its faults must not keep the Python file from its mark.
                with contextlib.suppress(RefusedError):
                    attempts = self._attempt(item, name, True)
                    found += [item for each in attempts if is_worked_on(each, original)]
        return found

    def as_python(self, item: Item, name: str) -> Item:
        """`item`; or its code, if it is a notebook under a Python file's name."""
        if item in self.files or not is_notebook(item):
            return item
        return next(iter(self._attempt(item, name, True)), item)

    def written_beside(self, chosen: list[Item]) -> list[Item]:
        """The other files that the notebooks among `chosen` write, such as helpers and tests."""
        found = []
        taken = [self.files[item] for item in chosen if item in self.files]
        for notebook in dict.fromkeys(file.notebook for file in taken):
            folder = notebook.name.removesuffix(notebook.base_name)
            for path, file in self._read[notebook].written.items():
                if not any(file.lines is each.lines for each in taken):
                    found.append(file.as_item(folder + path))
                    self.files[found[-1]] = file
        return found

    def handed_in_as(self, item: Item) -> Item:
        return self.files[item].notebook if item in self.files else item

    def notes_on(self, graded: dict[str, NotebookFile]) -> list[str]:
        notes = []
        for name, file in graded.items():
            notebook = file.notebook
            notes.append(
                tr("{name} was taken from the notebook {file}.", name=name, file=notebook.name)
            )
            notes += file.notes
            if kind_of(self._lesson).allows("reproduce") and self._read[notebook].has_tests:
                notes.append(tr("Tests in a notebook count only under %%writefile test_mine.py."))
        return list(dict.fromkeys(notes))

    def _attempt(self, item: Item, name: str, may_be_its_cells: bool) -> list[Item]:
        if item not in self._read:
            self._read[item] = Notebook(item)
        file = self._read[item].file_for(name, self._lesson, may_be_its_cells)
        if not file:
            return []
        made = file.as_item(item.name)
        self.files[made] = file
        return [made]


def _stem(path: str) -> str:
    return plain(path.rpartition("/")[2]).partition(".")[0]
