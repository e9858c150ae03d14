"""A started lesson's folder in the workspace. Nothing here overwrites work without a snapshot."""

import contextlib
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from grader.core.checks.new_files import is_plain_path
from grader.core.checks.own_tests import FIRST_TEST, is_blank
from grader.core.errors import BugkataError
from grader.core.files import Files, fingerprint, normalised, walk_files
from grader.core.game import drafts
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr
from grader.learning.editor_files import editor_files
from grader.learning.repository import add_repository, is_in_the_past, way_back
from grader.learning.workspace import Workspace
from grader.runner.answer_folder import read_new_files, read_own_tests
from grader.storage.atomic import write_atomically


class LessonFolder:
    def __init__(self, workspace: Workspace, lesson: Lesson) -> None:
        self.path = workspace.root / lesson.id
        self._workspace = workspace
        self._lesson = lesson
        self._record_name = f"lessons/{lesson.id}"
        self._snapshots = workspace.state / "snapshots" / lesson.id

    @property
    def code_files(self) -> list[Path]:
        tests = [FIRST_TEST] if kind_of(self._lesson).allows("reproduce") else []
        return [self.path / name for name in (*tests, *self._lesson.places_to_edit)]

    @property
    def is_in_the_past(self) -> bool:
        return bool(self._lesson.history) and is_in_the_past(self.path)

    def prepare(self, restore_missing: bool = False) -> list[str]:
        """Bring the folder up to date with the lesson. Returns what the learner should know."""
        lesson = self._lesson
        if self.path.is_file():
            raise BugkataError(
                tr("{path} is in the way of the lesson's folder. Rename it.", path=self.path)
            )
        # A file that is put back now would be in the way of git's next checkout.
        if self.is_in_the_past:
            return []
        with self._workspace.locked():
            old = self._workspace.read_or_rebuild(self._record_name)
            given = old.get("given", {}) if self.path.is_dir() else {}
            starter = fingerprint(lesson.starter)
            is_renewed = bool(given) and old.get("starter") != starter and self._is_as_given(given)
            if is_renewed:
                self._overwrite(lesson.starter)
            for name, data in lesson.starter.items():
                if (restore_missing or name not in given) and self._read(name) is None:
                    write_atomically(self.path / name, data, durable=not lesson.is_large)
            new = {
                **old,
                "version": lesson.version,
                "starter": old.get("starter") if given and not is_renewed else starter,
                "given": _stamps(lesson.starter) | self._refresh_editor_files(given),
            }
            if new != old:
                self._workspace.write(self._record_name, new)
            if lesson.history and not (self.path / ".git").exists():
                beside = [name for name in new["given"] if name not in lesson.starter]
                if failure := add_repository(lesson.history, self.path, beside):
                    return [failure]

        if is_renewed:
            return [
                tr(
                    "The lesson {id} has changed since you started it. You had not edited its "
                    "code, so you now have the new starter.",
                    id=lesson.id,
                )
            ]
        if new["starter"] != starter and self.draft():
            return [
                tr(
                    "The lesson {id} has changed since you started it, and so has its starter. "
                    "Your files stay as they are, but the checks are written for the new ones, and "
                    "may fail for that alone. To take the new starter, and keep your work in a "
                    "snapshot: bugkata reset",
                    id=lesson.id,
                )
            ]
        if given and old.get("version") != lesson.version:
            return [
                tr(
                    "The lesson {id} has changed since you started it. Your files stay as they "
                    "are, and the new checks apply.",
                    id=lesson.id,
                )
            ]
        return []

    def _is_as_given(self, given: dict[str, str]) -> bool:
        """All or none are renewed, as old files and new ones need not work together."""
        return all(
            (present := self._read(name)) is None
            or _stamp(name, present) in (given.get(name), _stamp(name, data))
            for name, data in self._lesson.starter.items()
        )

    def _refresh_editor_files(self, given: dict[str, str]) -> dict[str, str]:
        """Write or remove those that the learner has not edited."""
        wanted = editor_files(self._lesson)
        lesson = self._lesson
        dropped = (name for name in given if name not in lesson.starter)
        for name in {
            *wanted,
            *(n for n in dropped if lesson.is_project or n.startswith("checks/")),
        }:
            # They are a convenience: whatever became of them must not stop the game.
            with contextlib.suppress(OSError):
                present = self._read(name)
                untouched = present is None or _stamp(name, present) == given.get(name)
                if untouched and name not in wanted:
                    (self.path / name).unlink(missing_ok=True)
                elif untouched and present != wanted[name]:
                    write_atomically(self.path / name, wanted[name], durable=False)
        return _stamps(wanted)

    def reset(self) -> bool:
        """Put the starter back. Returns whether there was work, which is now in a snapshot."""
        self.require_the_present()
        with self._workspace.locked():
            work = self._work()
            if work:
                self._take_snapshot(work, max(self._snapshot_numbers(), default=0) + 1)
            self._overwrite(self._originals())
            record = self._workspace.read_or_rebuild(self._record_name)
            record["starter"] = fingerprint(self._lesson.starter)
            self._workspace.write(self._record_name, record)
        return bool(work)

    def undo(self) -> bool:
        """Restore the latest snapshot. Returns whether newer work had to be put in another."""
        self.require_the_present()
        with self._workspace.locked():
            snapshots = self._all_snapshots()
            if not snapshots:
                raise BugkataError(
                    tr(
                        "There is nothing to undo in {id}: undo brings back what a reset replaced.",
                        id=self._lesson.id,
                    )
                )
            # The snapshot may hold files that the lesson has dropped since.
            work = self._changed(snapshots[-1] | self._originals())
            plan = drafts.undo(work, snapshots)
            self._carry_out(plan, over=self._originals())
        return plan.to_bottom is not None

    def require_the_present(self) -> None:
        if self.is_in_the_past:
            raise BugkataError(way_back(self.path))

    def draft(self) -> dict[str, bytes]:
        """The lesson's files that the learner has changed, the new ones those use, and tests."""
        changed = {} if self.is_in_the_past else self._changed(self._lesson.starter)
        tests = read_own_tests(self._lesson, self.path)
        tests = {name: data for name, data in tests.items() if not is_blank(name, data)}
        return (
            changed | (read_new_files(self._lesson, self.path, changed) if changed else {}) | tests
        )

    def receive(self, draft: Files) -> bool:
        """Take in files from elsewhere. Returns False if they had to wait in a snapshot."""
        with self._workspace.locked():
            # A file of the learner's own counts as work if one that arrives would replace it.
            in_the_way = self._changed({**draft, **self._lesson.starter})
            in_the_way = {
                name: data for name, data in in_the_way.items() if not is_blank(name, data)
            }
            plan, is_in_place = drafts.receive(
                in_the_way | self.draft(), self._all_snapshots(), draft
            )
            self._carry_out(plan, over={})
        return is_in_place

    def add(self, name: str, data: bytes) -> bool:
        """Write a new file, unless something is in its place. Returns whether it did."""
        path = self.path / name
        with self._workspace.locked():
            above = [self.path / each for each in Path(name).parents[:-1]]
            is_blocked = any(each.is_symlink() or each.is_file() for each in above)
            if is_blocked or os.path.lexists(path) or self.is_in_the_past:
                return False
            write_atomically(path, data)
        return True

    def holds(self, name: str, data: bytes) -> bool:
        """Whether this very file is here. `name` may come from anywhere."""
        path = self.path / name
        is_here = is_plain_path(name) and os.path.isfile(path)
        return is_here and _stamp(name, path.read_bytes()) == _stamp(name, data)

    def snapshots(self) -> list[dict[str, bytes]]:
        """What undo brings back, oldest first, each with the new files that it uses."""
        with self._workspace.locked():
            snapshots = self._all_snapshots()
        # A reset leaves the learner's new files where they are.
        return [read_new_files(self._lesson, self.path, each) | each for each in snapshots]

    def receive_snapshots(self, versions: Sequence[Files]) -> int:
        """Put those that are new here under the pile, so that the next undo does what it would.

        Returns how many they are.
        """
        with self._workspace.locked():
            held = [self.draft(), *self._all_snapshots()]
            new = [
                version
                for version in drafts.missing_from([], versions)
                if drafts.missing_from((self._as_to(version, each) for each in held), [version])
            ]
            for version in reversed(new):
                self._carry_out(drafts.Plan(to_bottom=version), over={})
        return len(new)

    def _as_to(self, version: Files, held: Files) -> dict[str, bytes]:
        """What undo would make of `held`, in the files by which it could differ from `version`."""
        starter = self._lesson.starter
        beside = {name: self._read(name) for name in version if name not in starter}
        staying = {name: data for name, data in beside.items() if data is not None}
        return {
            name: data
            for name, data in {**staying, **held}.items()
            if name in version or data != starter.get(name, data)
        }

    def _carry_out(self, plan: drafts.Plan[bytes], over: Files) -> None:
        """Apply a plan, in an order that loses nothing if it is cut short.

        The new draft is written `over` these files.
        """
        numbers = self._snapshot_numbers()
        if plan.to_bottom is not None:
            self._take_snapshot(plan.to_bottom, min(numbers, default=1) - 1)
        if plan.to_top is not None:
            self._take_snapshot(plan.to_top, max(numbers, default=0) + 1)
        if plan.draft is not None:
            self._overwrite({**over, **plan.draft})
        if plan.uses_top:
            # Renamed first: a half-deleted snapshot must never be taken for a whole one.
            used = self._snapshots / "used"
            shutil.rmtree(used, ignore_errors=True)
            shutil.rmtree((self._snapshots / str(max(numbers))).rename(used))

    def _originals(self) -> dict[str, bytes]:
        """What a reset puts back. The learner's tests are theirs, and stay."""
        given = {**self._lesson.starter, **editor_files(self._lesson)}
        return {name: data for name, data in given.items() if name != FIRST_TEST}

    def _work(self) -> dict[str, bytes]:
        return self._changed(self._originals())

    def _changed(self, originals: Files) -> dict[str, bytes]:
        return {
            name: present
            for name, original in originals.items()
            if (present := self._read(name)) is not None and present != original
        }

    def _read(self, name: str) -> bytes | None:
        try:
            return (self.path / name).read_bytes()
        except FileNotFoundError:
            return None

    def _overwrite(self, files: Files) -> None:
        for name, data in files.items():
            if self._read(name) != data:
                write_atomically(self.path / name, data)

    def _snapshot_numbers(self) -> list[int]:
        names = [each.name for each in self._snapshots.glob("*")]
        return [int(name) for name in names if name.removeprefix("-").isdecimal()]

    def _all_snapshots(self) -> list[dict[str, bytes]]:
        return [self._snapshot(number) for number in sorted(self._snapshot_numbers())]

    def _snapshot(self, number: int) -> dict[str, bytes]:
        found = walk_files(self._snapshots / str(number))
        return {name: Path(entry).read_bytes() for name, entry in found}

    def _take_snapshot(self, files: Files, number: int) -> None:
        unfinished = self._snapshots / "unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        for name, data in files.items():
            write_atomically(unfinished / name, data)
        unfinished.rename(self._snapshots / str(number))


def _stamp(name: str, data: bytes) -> str:
    return fingerprint({name: normalised(name, data)})


def _stamps(files: Files) -> dict[str, str]:
    return {name: _stamp(name, data) for name, data in files.items()}
