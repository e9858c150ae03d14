"""The `bugkata` command, and the order in which its help lists the others."""

import click

from grader import __version__
from grader.cli.commands import authoring, grading, helping, playing, publishing, tracking
from grader.cli.conventions import Group
from grader.core.text.language import tr

_SECTIONS: dict[str, list[click.Command]] = {
    tr("Play"): [
        *(playing.init, tracking.list_lessons, playing.show, playing.start, playing.check),
        *(playing.watch, playing.done, playing.drill, playing.reset, playing.undo, playing.update),
    ],
    tr("Get unstuck"): [helping.trace, helping.debug, helping.hint, helping.solution],
    tr("Progress"): [tracking.status, tracking.progress, grading.submit, tracking.completion],
    tr("Teach"): [
        authoring.new,
        authoring.verify,
        authoring.forge,
        authoring.pack,
        publishing.site,
        grading.grade,
        grading.gradescope,
    ],
}


class _Sectioned(Group):
    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:10}", c.get_short_help_str(66)) for c in commands])


@click.group(
    cls=_Sectioned,
    commands=[command for commands in _SECTIONS.values() for command in commands],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=tr("Learn debugging as a game. Run it with no command to play."),
)
@click.version_option(__version__)
@click.pass_context
def bugkata(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        context.invoke(playing.watch)
