"""A recorded check, line by line."""

from grader.cli.style import Lines, Style
from grader.cli.views import failure_details
from grader.core.checks.recorder import MOST_STEPS
from grader.core.checks.report import CheckResult, Report, Step
from grader.core.text.language import tr

_DEEPEST_INDENT = 8


def trace(style: Style, report: Report, check: CheckResult | None, steps: list[Step]) -> Lines:
    if check is None and not steps:
        return failure_details.load_error(style, report)
    name = report.name_of(check) if check else tr("the loading of your code")
    lines = [style.paint(tr("Trace of {name}", name=name), "title"), ""]
    for step in steps:
        lines += _step(style, step)
    if not any(step.kind == "call" for step in steps):
        lines.append(style.paint(tr("This check ran none of your code."), "note"))
    failure = check.failure if check else report.error
    if failure:
        lines += ["", *failure_details.outcome(style, failure)]
    return lines + failure_details.printed(style, check.output if check else report.output)


def _step(style: Style, step: Step) -> Lines:
    margin = " " * 6 + f"{style.symbol('quote', 'dim')} " * min(step.depth + 1, _DEEPEST_INDENT)
    if step.kind == "check":
        return style.code(step.source, style.paint(tr("check"), "accent") + " ")
    if step.kind == "limit":
        return ["", style.paint(tr("The trace stops here, after {n} steps.", n=MOST_STEPS), "note")]
    if step.kind == "return":
        return style.wrap(tr("returns {value}", value=step.value), "good", margin)
    if step.kind == "raise":
        return style.wrap(tr("raises {value}", value=step.value), "bad", margin)
    if step.kind == "call":
        values = {n: value for n, value in step.changes.items() if n.split(".")[0] != "self"}
        given = [f"{name}={value}" for name, value in values.items() if "." not in name]
        shared = [f"{name} = {value}" for name, value in values.items() if "." in name]
        call = style.wrap(f"{step.function}({', '.join(given)})", "title", margin)
        below = [line for each in shared for line in style.wrap(each, "dim", margin + "    ")]
        return [f"{call[0]}  {style.paint(step.file, 'dim')}", *call[1:], *below]
    lines: Lines = []
    if step.kind == "line":
        lines += style.code(step.source, style.paint(f"{step.line:5}", "dim") + margin[5:])
    for name, value in step.changes.items():
        lines += style.wrap(f"{name} = {value}", "note", margin + "    ")
    return lines
