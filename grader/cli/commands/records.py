"""Commands that show and carry progress."""

from pathlib import Path

import click

from grader.cli.conventions import Command, Group, json_option, open_game, print_json, say, warn
from grader.core.text.language import plural, tr


@click.command("list", cls=Command, help=tr("List the lessons."))
@json_option
def list_lessons(as_json: bool) -> None:
    from grader.cli.style import Style
    from grader.cli.views import overview

    game, style = open_game(), Style()
    warn(*(problem for entry in game.entries for problem in entry.problems))
    if not as_json:
        style.print(line for line, _ in overview.lesson_list(style, game))
        return
    progress = game.log.progress()
    fields = ("id", "track", "kind", "title", "xp", "bugs", "difficulty", "minutes")
    lessons = [
        {**{field: getattr(entry, field) for field in fields}, "state": progress.state(entry.id)}
        for entry in game.playable
    ]
    print_json({"lessons": lessons})


@click.command(cls=Command, help=tr("Show your XP, streak and badges, and what to do next."))
@json_option
def status(as_json: bool) -> None:
    from datetime import datetime

    from grader.cli.style import Style
    from grader.cli.views import overview
    from grader.core.game.badges import earned_badges
    from grader.core.game.bestiary import catches
    from grader.learning.next_steps import next_steps

    game, style, now = open_game(), Style(), datetime.now().astimezone()
    steps = next_steps(game, now)
    if not as_json:
        style.print(overview.status(style, game, now.date(), steps))
        return
    progress = game.log.progress()
    ids = [
        *(entry.id for entry in game.playable),
        *sorted(id for id, each in progress.lessons.items() if not each.pattern),
    ]
    patterns = []
    if progress.drills:
        from grader.core.game.schedule import mastery_of_patterns

        patterns = [mastery.to_json() for mastery in mastery_of_patterns(progress)]
    print_json(
        {
            "xp": progress.xp,
            "level": progress.level,
            "streak": progress.streak(now.date()),
            "next": [{"command": overview.command_of(s), "reason": s.reason} for s in steps],
            "bestiary": catches(progress, game.bug_patterns),
            "patterns": patterns,
            "badges": [badge.id for badge in earned_badges(progress)],
            "lessons": {id: {"state": progress.state(id), "xp": progress.of(id).xp} for id in ids},
        }
    )


@click.group(cls=Group, help=tr("Carry progress and drafts between machines."))
def progress() -> None:
    pass


@progress.command("export", help=tr("Write your progress and drafts to a file."))
@click.argument("file", type=click.Path(path_type=Path))
def export(file: Path) -> None:
    from grader.learning.transfer import at_old_commits, export_progress, left_behind

    game = open_game()
    count = export_progress(game, file)
    say(plural(count, "Wrote {n} event to {path}.", "Wrote {n} events to {path}.", path=file))
    for name in left_behind(game):
        warn(
            tr("{file} is not in the export, as it is not UTF-8 text. Copy it yourself.", file=name)
        )
    for id in at_old_commits(game):
        warn(
            tr("git has an old commit of {id} checked out, so only its tests are exported.", id=id)
        )


@progress.command("import", help=tr("Merge a file of progress into yours; twice does no harm."))
@click.argument("file", type=click.Path(path_type=Path))
def merge(file: Path) -> None:
    from grader.learning.transfer import import_progress

    game = open_game()
    imported = import_progress(game, file)
    summary = plural(
        imported.events,
        "Added {n} event. You have {xp} XP.",
        "Added {n} events. You have {xp} XP.",
        xp=game.log.progress().xp,
    )
    say(summary, "good")
    if imported.drafts:
        say(tr("Drafts in place: {ids}.", ids=", ".join(imported.drafts)))
    if imported.spare:
        say(tr("Also written, though no code uses them: {names}.", names=", ".join(imported.spare)))
    for id, count in imported.snapshots.items():
        note = plural(
            count,
            "{id}: added {n} earlier version. To bring it back: bugkata undo {id}",
            "{id}: added {n} earlier versions. To go through them: bugkata undo {id}",
            id=id,
        )
        say(note)
    for id in imported.waiting:
        warn(tr("{id}: your work here stays. For the imported draft: bugkata undo {id}", id=id))
    for id in imported.unknown:
        warn(tr("{id} is not in this course, so its draft stays in the file.", id=id))
    if imported.left_out:
        warn(
            tr(
                "Left out, as no code uses them: {names}. Copy what you need from {path} before "
                "you export over it.",
                names=", ".join(imported.left_out),
                path=file,
            )
        )
    if imported.unreadable:
        note = plural(
            imported.unreadable,
            '{n} entry that the browser could not read stays in {path}, under "damaged".',
            '{n} entries that the browser could not read stay in {path}, under "damaged".',
            path=file,
        )
        warn(note)
    if imported.bad_entries:
        warn(
            plural(
                imported.bad_entries,
                "{n} damaged entry in {path} was skipped.",
                "{n} damaged entries in {path} were skipped.",
                path=file,
            )
        )


@click.command(cls=Command, help=tr("Print the script that makes your shell complete lesson ids."))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    from click.shell_completion import shell_complete

    shell_complete(
        context.find_root().command, {}, "bugkata", "_BUGKATA_COMPLETE", f"{shell}_source"
    )
