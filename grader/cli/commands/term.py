"""The command that looks back over a term's results."""

from pathlib import Path

import click

from grader.cli.conventions import Command, json_option, print_json, say, warn
from grader.core.text.language import plural, tr

_MOST_NAMED = 10


@click.command(cls=Command, help=tr("Follow a class across the results of several weeks."))
@click.argument(
    "paths",
    metavar="RESULTS...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="term",
    show_default=True,
    help=tr("The folder for the page and the CSV."),
)
@json_option
def term(paths: tuple[Path, ...], out: Path, as_json: bool) -> None:
    from grader.classroom.term import files
    from grader.classroom.term.overview import Overview
    from grader.classroom.term.weeks import RESULTS, read_weeks

    files.check_term_folder(out)
    # A shell's `results/*` takes in the view that an earlier run put there.
    weeks = [p for p in paths if (p / RESULTS).exists() or not (p / files.MARKER).exists()]
    overview = Overview(read_weeks(weeks or paths))
    files.write_term(overview, out)
    warn(*overview.notes())
    if as_json:
        print_json(files.term_json(overview))
        return
    say(tr("Weeks: {titles}", titles=", ".join(week.title for week in overview.weeks)))
    slipping = overview.who_is("slipping")
    count = plural(
        len(slipping),
        "{n} of {total} students is slipping.",
        "{n} of {total} students are slipping.",
        total=len(overview.rows),
    )
    say(count, "title")
    for row in slipping[:_MOST_NAMED]:
        name = f"{row.name} ({row.id})" if row.id else row.name
        say(f"  {' '.join(name.split())}: {row.trend.reason}")
    if len(slipping) > _MOST_NAMED:
        say("  …")
    if titles := [each.title for each in overview.misses if each.is_recurring]:
        say(tr("The class keeps missing: {titles}", titles="; ".join(titles)))
    say(
        tr(
            "Open {page}. The same rows are in {sheet}.",
            page=out / files.PAGE,
            sheet=out / files.SHEET,
        ),
        "good",
    )
