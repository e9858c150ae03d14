"""Hands the terminal to pdb, for the command and for watch mode."""

from grader.cli.style import Style
from grader.cli.views import failure_details
from grader.core.checks.report import Report
from grader.core.text.language import tr
from grader.learning.play import Play

_SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")


def open_debugger(style: Style, play: Play, report: Report, wanted: str | None = None) -> bool:
    """Open pdb under a check. Returns False where none of the learner's code can run."""
    if report.error and (not report.error.frames or report.error.kind in _SYNTAX_ERRORS):
        style.print(failure_details.load_error(style, report))
        return False
    check = play.choose_check(report, wanted)
    name = report.name_of(check) if check else tr("the loading of your code")
    keys = tr("n next line, s step in, p NAME print, ll list, w where, c continue, q quit")
    style.print([style.paint(tr("Debugging {name}", name=name), "title"), *style.wrap(keys, "dim")])
    play.debug(report, check)
    return True
