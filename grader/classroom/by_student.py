"""Finds what an instructor has set for single students, under any of their ids."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from grader.classroom.ids import id_key
from grader.core.errors import BugkataError
from grader.core.text.language import tr

T = TypeVar("T")


def labels_for(ids: Iterable[str]) -> list[str]:
    """What an instructor may call the student who has these ids, logins and emails."""
    plain = [each for id in ids if id for each in (id, id.partition("@")[0])]
    return [*plain, *(f"id:{each}" for each in plain)]


class ByStudent(Generic[T]):
    def __init__(self, entries: Mapping[str, T], source: object) -> None:
        """`source` is the file that the entries come from."""
        self._entries = entries
        self._source = source
        self._labels: dict[str, list[str]] = {}
        self._used: set[str] = set()
        for label in entries:
            self._labels.setdefault(id_key(label), []).append(label)

    def of(self, labels: Iterable[str]) -> T | None:
        """The entry of the student who goes by these labels."""
        found = self._found(labels)
        if len(found) > 1:
            raise BugkataError(
                tr(
                    "{path} names one student twice, as {names}. Keep one.",
                    path=self._source,
                    names=", ".join(found),
                )
            )
        self._used.update(found)
        return self._entries[found[0]] if found else None

    def require_one_each(self, students: Iterable[tuple[str, list[str]]]) -> None:
        """Refuse an entry that fits several of `students`, each a name with its labels."""
        owners: dict[str, str] = {}
        for name, labels in students if self._entries else ():
            self.of(labels)
            for label in self._found(labels):
                if owners.setdefault(label, name) != name:
                    raise BugkataError(
                        tr(
                            "In {path}, {label} fits several students: {names}. Write id: or team: "
                            "before it, or use another id or the path of the hand-in.",
                            path=self._source,
                            label=label,
                            names=f"{owners[label]}; {name}",
                        )
                    )

    @property
    def unused(self) -> list[str]:
        return [label for label in self._entries if label not in self._used]

    def _found(self, labels: Iterable[str]) -> list[str]:
        plain = dict.fromkeys(id_key(each) for each in labels if each and self._entries)
        return [label for each in plain for label in self._labels.get(each, ())]
