"""What browsers, file managers and Canvas add to the name of a second copy of a file."""

import re
import unicodedata

_COPY = re.compile(
    r"\s*\((\d+)\)|-([1-7])|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|(?: -)? (?:copy|copie)(?: (\d+))?"
)
_COPIES = re.compile(f"(?:{_COPY.pattern})+$", re.IGNORECASE)
_AFTER_SEVENTH_COPY = 8
# `ana (2)` may be Ana's, but `student-2` is not `student`'s.
_COPIES_OF_A_STUDENT = re.compile(r"(?i)(?:\s*\(\d+\)|(?: -)? (?:copy|copie)(?: \d+)?)+$")


def plain(file_name: str) -> str:
    """The name without anything that may have been added to it, in lower case."""
    stem, suffix = _split(file_name)
    return _COPIES.sub("", stem) + suffix


def original_of(file_name: str) -> str:
    """The name of the file that it may be a copy of, with its capitals."""
    stem, dot, suffix = file_name.partition(".")
    return _COPIES.sub("", stem) + dot + suffix


def student_behind(label: str) -> str:
    """The student's name, from that of a hand-in which may be a copy."""
    return _COPIES_OF_A_STUDENT.sub("", label)


def copy_number(file_name: str) -> int:
    """Which copy its name makes it; 0 for an original."""
    copies = _COPIES.search(_split(file_name)[0])
    marks = [each.groups() for each in _COPY.finditer(copies[0])] if copies else []
    return sum(int(next(filter(None, mark), _AFTER_SEVENTH_COPY)) for mark in marks)


def is_a_duplicate(file_name: str) -> bool:
    """Whether a file manager named it, which says nothing of which is the later work."""
    copies = _COPIES.search(_split(file_name)[0])
    return bool(copies and "cop" in copies[0])


def is_version_of(file_name: str, original: str) -> bool:
    """Whether it is `original` or a copy of it, whose own name may end like that of a copy."""
    (stem, suffix), (wanted, wanted_suffix) = _split(file_name), _split(original)
    is_same = stem == wanted or (stem.startswith(wanted) and _COPIES.fullmatch(stem[len(wanted) :]))
    return bool(is_same) and suffix == wanted_suffix


def _split(file_name: str) -> tuple[str, str]:
    """The stem, and all from the first dot on, without the second suffix that an editor adds."""
    name = unicodedata.normalize("NFC", file_name).casefold()
    stem, dot, suffix = re.sub(r"(\.py)(?:\.txt|\.py)$", r"\1", name).partition(".")
    return stem, dot + suffix
