"""Questions about a trace: what became of one variable, and where it last changed."""

from collections.abc import Sequence
from dataclasses import replace

from grader.core.checks.report import Step
from grader.core.errors import BugkataError
from grader.core.text.language import tr


def variables_in(steps: Sequence[Step]) -> list[str]:
    return list(dict.fromkeys(name for step in steps for name in step.changes))


def variable_named(steps: Sequence[Step], typed: str) -> str:
    """The trace's name for a variable. For an attribute, `self.` may be left out."""
    names = variables_in(steps)
    attributes = [name for name in names if name.endswith(f".{typed}")]
    if typed in names or len(attributes) == 1:
        return typed if typed in names else attributes[0]
    if not names:
        raise BugkataError(tr("This trace has no variables."))
    raise BugkataError(
        tr(
            "No variable in this trace is called {name}. Choose from: {names}",
            name=typed,
            names=", ".join(names),
        )
    )


def changes_of(steps: Sequence[Step], name: str) -> list[int]:
    """The indexes of the steps that gave `name` a new value.

    A call that is merely handed the value is not one, nor is the line to which a change returns.
    """
    found, latest = [], None
    for index, step in enumerate(steps):
        if name in step.changes:
            if step.kind == "line" or step.changes[name] != latest:
                found.append(index)
            latest = step.changes[name]
    return found


def following(steps: Sequence[Step], name: str) -> list[Step]:
    """Only the changes of `name`, each under the call in which it came about."""
    changing = set(changes_of(steps, name))
    calls = {steps[index].call for index in changing}
    kept = []
    for index, step in enumerate(steps):
        if step.kind == "call" and step.call in calls:
            given = {n: v for n, v in step.changes.items() if "." not in n or n == name}
            kept.append(replace(step, changes=given))
        elif index in changing:
            kept.append(replace(step, kind="line", changes={name: step.changes[name]}))
        elif step.kind == "limit":
            kept.append(step)
    return kept
