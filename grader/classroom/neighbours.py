"""The other files in an answer's folder, by the names under which its code would use them."""

import re

from grader.classroom.copies import original_of
from grader.classroom.file_matching import root_of
from grader.classroom.items import Item


def files_beside(taken: dict[str, Item], others: list[Item]) -> dict[str, list[Item]]:
    """The attempts at each other file in the answer's own folder, by its name there."""
    if not taken:
        return {}
    roots = {name: root_of(item, name) for name, item in taken.items()}
    root = min(
        (taken[n].name.rpartition("/")[0] if r is None else r for n, r in roots.items()), key=len
    )
    prefix = f"{root}/" if root else ""
    found: dict[str, list[Item]] = {}
    for item in others:
        if item.name.startswith(prefix):
            found.setdefault(item.name.removeprefix(prefix), []).append(item)
    # An LMS flattens folders, and a student may have zipped a helper to get it past one.
    lost = list({name.rpartition("/")[0] for name in taken if roots[name] is None})
    for name, items in list(found.items()):
        found.setdefault(unzipped := re.sub(r"(?i)^[^/]*\.zip/", "", name), items)
        if len(lost) == 1 and "/" not in unzipped:
            found.setdefault(f"{lost[0]}/{unzipped}", items)
    return found


def with_copies(files: dict[str, list[Item]], code: str) -> dict[str, list[Item]]:
    """`files`, in which a copy that stands for its original has the original's name."""
    found: dict[str, list[Item]] = {}
    for name, items in files.items():
        folder, slash, base = name.rpartition("/")
        original = folder + slash + original_of(base)
        # Canvas renames a later upload. Elsewhere a copy beside its original is a backup.
        is_later_upload = not slash and all(item.attempt for item in items)
        stands_in = base not in code and (is_later_upload or original not in files)
        found.setdefault(original if stands_in else name, []).extend(items)
    return found
