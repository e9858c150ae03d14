"""The `bugkata` command, and the order in which its help lists the others."""

import click

from grader import __version__
from grader.cli.commands import (
    author,
    bestiary,
    classes,
    learn,
    locate,
    own_tests,
    real_code,
    records,
    run,
    submit,
    term,
    unstuck,
    website,
)
from grader.cli.conventions import Group
from grader.core.text.language import tr

_SECTIONS: dict[str, list[click.Command]] = {
    tr("Play"): [
        *(learn.init, records.list_lessons, learn.show, learn.start, learn.check),
        *(learn.watch, learn.done, learn.drill, learn.daily, learn.reset, learn.undo, learn.update),
    ],
    tr("Get unstuck"): [
        run.run,
        own_tests.test,
        unstuck.trace,
        unstuck.debug,
        locate.locate,
        unstuck.hint,
        unstuck.solution,
    ],
    tr("Progress"): [
        records.status,
        bestiary.bestiary,
        records.progress,
        submit.submit,
        records.completion,
    ],
    tr("Teach"): [
        author.new,
        author.verify,
        real_code.forge,
        real_code.mine,
        author.pack,
        website.site,
        classes.grade,
        classes.gradescope,
        term.term,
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
        context.invoke(learn.watch)
