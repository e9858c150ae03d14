"""What undo and import do to a learner's work. Neither ever discards a version of it.

A version is the files that differ from the starter. Beside the one being edited, a lesson has a
pile of snapshots, oldest first. The terminal keeps them as bytes and the page as text, so each
rule returns a plan for its caller to carry out.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import AnyStr, Generic

from grader.core.files import normalised, text_to_bytes


@dataclass(frozen=True)
class Plan(Generic[AnyStr]):
    draft: Mapping[str, AnyStr] | None = None
    """The version to edit from now on; None leaves the learner's files alone."""
    to_bottom: Mapping[str, AnyStr] | None = None
    to_top: Mapping[str, AnyStr] | None = None
    uses_top: bool = False
    """Whether the top snapshot has become the draft, and so leaves the pile."""


def undo(work: Mapping[str, AnyStr], snapshots: Sequence[Mapping[str, AnyStr]]) -> Plan[AnyStr]:
    """Bring back the top snapshot.

    Newer work goes to the bottom of the pile, so that undoing again and again visits it all.
    """
    if not snapshots:
        return Plan()
    is_worth_keeping = bool(work) and work != snapshots[-1]
    return Plan(snapshots[-1], to_bottom=work if is_worth_keeping else None, uses_top=True)


def receive(
    work: Mapping[str, AnyStr],
    snapshots: Sequence[Mapping[str, AnyStr]],
    incoming: Mapping[str, AnyStr],
) -> tuple[Plan[AnyStr], bool]:
    """Take in an imported version. Also says whether it is in place, or waits in a snapshot."""
    if not work:
        return Plan(incoming), True
    if _comparable(work) == _comparable(incoming):
        return Plan(), True
    is_waiting_already = _comparable(incoming) in [_comparable(each) for each in snapshots]
    return Plan(to_top=None if is_waiting_already else incoming), False


def missing_from(
    held: Iterable[Mapping[str, AnyStr]], incoming: Iterable[Mapping[str, AnyStr]]
) -> list[dict[str, AnyStr]]:
    """The `incoming` versions that are not among those `held`, in their order and once each."""
    known = [_comparable(each) for each in held]
    missing = []
    for version in incoming:
        if version and (comparable := _comparable(version)) not in known:
            known.append(comparable)
            missing.append(dict(version))
    return missing


def _comparable(version: Mapping[str, AnyStr]) -> dict[str, bytes]:
    """Without what a journey to another machine changes: line endings and encoding."""
    return {
        name: normalised(name, text_to_bytes(name, data) if isinstance(data, str) else data)
        for name, data in version.items()
    }
