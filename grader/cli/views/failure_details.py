"""One failure, with enough to debug it."""

from grader.cli.style import Lines, Style
from grader.core.checks.report import CheckResult, Comparison, Failure, Frame, Report
from grader.core.text.language import plural, tr

_CHECK_LINES_ABOVE, _CHECK_LINES_BELOW = 12, 3
_MOST_PRINTED_LINES = 24


def failed_check(style: Style, name: str, check: CheckResult) -> Lines:
    lines = [f"{style.symbol('failed', 'alarm')} {style.paint(name, 'alarm')}"]
    if check.sealed:
        lines[0] += " " + style.paint(tr("(sealed)"), "dim")
    if check.failure:
        lines += _check_source(style, check.failure) + _what_happened(style, check.failure)
    return lines + printed(style, check.output)


def load_error(style: Style, report: Report) -> Lines:
    assert report.error
    heading = (
        f"{style.symbol('failed', 'alarm')} {style.paint(tr('Your code did not load'), 'alarm')}"
    )
    source = [] if report.error.frames else _check_source(style, report.error)
    return [heading, *source, *_what_happened(style, report.error), *printed(style, report.output)]


def outcome(style: Style, failure: Failure) -> Lines:
    """The message, or the two sides of the comparison."""
    if not failure.comparison:
        explanation = style.wrap(failure.explanation, "note", "  ") if failure.explanation else []
        return style.wrap(failure.message, "bad", "  ") + explanation
    lines = style.wrap(failure.remark, "bad", "  ") if failure.remark else []
    return lines + _comparison(style, failure.comparison)


def printed(style: Style, output: str, heading: str = "") -> Lines:
    if not output:
        return []
    lines = output.replace("\r\n", "\n").removesuffix("\n").split("\n")
    if len(lines) > _MOST_PRINTED_LINES:
        lines[_MOST_PRINTED_LINES // 2 : -_MOST_PRINTED_LINES // 2] = ["..."]
    margin = f"  {style.symbol('quote', 'dim')} "
    body = [part for line in lines for part in style.wrap(line[:400], indent=margin)]
    return ["", f"  {style.paint(heading or tr('Your code printed:'), 'dim')}", *body]


def _check_source(style: Style, failure: Failure) -> Lines:
    source, here = failure.check_source, failure.check_line or 0
    lines = []
    for index, text in enumerate(source):
        if index == 0 or -_CHECK_LINES_ABOVE <= index - here <= _CHECK_LINES_BELOW:
            pointer = style.symbol("here", "alarm") if index == here else " "
            lines += style.code(text, f"  {pointer} ")
        elif index in (1, len(source) - 1):
            lines.append(f"        {style.paint('...', 'dim')}")
    for call in failure.calls:
        lines += style.code(call, "    ")
    if failure.case:
        values = ", ".join(f"{name} = {value}" for name, value in failure.case.items())
        lines += style.wrap(tr("with {values}", values=values), "dim", "    ")
    return lines


def _what_happened(style: Style, failure: Failure) -> Lines:
    lines = [line for frame in failure.frames for line in _frame(style, frame)]
    return ["", *lines, *outcome(style, failure)]


def _frame(style: Style, frame: Frame) -> Lines:
    place = style.paint(f"{frame.file}:{frame.line}", "accent")
    if frame.function != "<module>":
        place += " " + style.paint(tr("in {function}", function=frame.function), "dim")
    lines = [f"  {place}", *style.code(frame.source, " " * 6)]
    for name, value in frame.variables.items():
        lines += style.wrap(f"{name} = {value}", "dim", "        ")
    if frame.omitted:
        more = plural(frame.omitted, "... {n} more call ...", "... {n} more calls ...")
        lines.append(f"  {style.paint(more, 'dim')}")
    return lines


def _comparison(style: Style, comparison: Comparison) -> Lines:
    width = max(len(label) for label, _, _ in comparison.rows) + 4
    roles = {"-": "good", "+": "bad"}
    lines = []
    for label, value, sign in comparison.rows:
        first, *rest = style.wrap(value, roles[sign], " " * width)
        lines += [style.paint(f"  {label}".ljust(width), "dim") + first[width:], *rest]
    if comparison.diff:
        legend = [
            style.paint(f"  {sign} {label}", roles[sign]) for label, _, sign in comparison.rows
        ]
        lines += ["", "".join(legend)]
        for line in comparison.diff:
            lines += style.wrap(line, roles.get(line[0], "dim"), "  ")
    return lines
