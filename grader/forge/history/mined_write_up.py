"""Writes a real fix up as a lesson: the report, the hints, and the Debrief with its credit."""

import re
from collections.abc import Sequence
from difflib import unified_diff
from pathlib import Path

from grader.core.bugs.annotations import read_annotations
from grader.core.bugs.variants import Change
from grader.core.checks.values import shorten
from grader.core.text.charsets import decode, encode_source
from grader.core.text.language import tr
from grader.core.text.listing import first_few
from grader.forge.history.fix import Fix, SkippedError
from grader.forge.history.git import Commit
from grader.forge.history.licences import Licence
from grader.forge.reports.complaints import Complaint
from grader.forge.write_up import fenced

_HINT_COSTS = (10, 15, 25)
_LONGEST_LINE = 120
_MOST_OTHER_LINES = 6
_LONGEST_MESSAGE = 3000
_ADDRESS = re.compile(r" ?<[^<>\s]+@[^<>\s]+>")


def annotated(fix: Fix, heart: Change, commit: Commit, first_hint: str = "") -> dict[str, bytes]:
    """The starter under one BUG line for each file. The hints lead to the change `heart`."""
    costs = [_HINT_COSTS[0]] * bool(first_hint) + list(_HINT_COSTS)
    hints = zip(costs, filter(None, [first_hint, *_hints(fix, heart)]), strict=True)
    files = dict(fix.starter)
    for name in fix.files:
        notes = ["BUG 1"]
        if name == heart.file:
            notes = [f"BUG 1: {commit.subject}", *(f"hint: -{xp} xp {text}" for xp, text in hints)]
        top = "".join(f"# {_one_line(note)}\n" for note in notes)
        files[name] = encode_source(f"{top}\n{decode(files[name]).text}")
    if read_annotations(files, Path()).stripped != fix.starter:
        raise SkippedError(tr("its code cannot be annotated without changing it"))
    return files


def _hints(fix: Fix, heart: Change) -> list[str]:
    file = tr("Look in {file}.", file=heart.file)
    if others := [name for name in fix.files if name != heart.file]:
        file += " " + tr("The fix also touches {files}.", files=", ".join(others))
    if function := fix.function_of(heart):
        where = tr("Look in {function}, in {file}.", function=function, file=heart.file)
    else:
        where = tr("Look outside the functions of {file}.", file=heart.file)
    if code := heart.buggy.strip().partition("\n")[0]:
        line = tr("Look at line {n}: {code}", n=heart.line, code=shorten(code, _LONGEST_LINE))
    else:
        line = tr("Something is missing after line {n}.", n=heart.line - 1)
    if others := [str(c.line) for c in fix.changes if c.file == heart.file and c != heart]:
        lines = first_few(others, _MOST_OTHER_LINES)
        line += " " + tr("(The real fix also changed the code at: {lines}.)", lines=lines)
    return [file, where, line]


def report(project: str, complaints: Sequence[Complaint], exact: Sequence[str]) -> str:
    """It is made from the tests alone. The commit's own words would tell the fix."""
    parts = [
        tr(
            "This is {project} as it once was, with a real bug in it. A user writes:",
            project=as_markdown(project),
        ),
        complaints[0].markdown,
    ]
    for complaint in complaints[1:]:
        parts += [f"**{tr('And another thing.')}** {complaint.markdown}"]
    if unsaid := [text for text in exact if not any(text in part for part in parts)]:
        parts += [
            tr("Where a message is due, I look for these words:"),
            fenced("text", "\n".join(unsaid)),
        ]
    return "\n\n".join(parts)


def debrief(fix: Fix, commit: Commit, project: str, licence: Licence, address: str) -> str:
    credit = tr(
        "{author} fixed this on {date}, in commit {commit} of {project}:",
        author=as_markdown(commit.author),
        date=commit.date,
        commit=f"[`{commit.hash}`]({address}/commit/{commit.hash})"
        if address
        else f"`{commit.hash}`",
        project=as_markdown(project),
    )
    message = shorten(_ADDRESS.sub("", commit.message.replace("\r", "").strip()), _LONGEST_MESSAGE)
    diff = [
        line
        for name in fix.files
        for line in unified_diff(
            decode(fix.starter[name]).text.split("\n"),
            decode(fix.solution[name]).text.split("\n"),
            name,
            name,
            lineterm="",
        )
    ]
    parts = [credit, fenced("text", message), fenced("diff", "\n".join(diff)), _terms(licence)]
    return "\n\n".join([f"## {tr('Debrief')}", *parts])


def _terms(licence: Licence) -> str:
    if not licence.name and not licence.file:
        return tr(
            "The project states no licence here. Ask its authors before you share this lesson."
        )
    sentences = [tr("The code and the tests are the work of the project's authors.")]
    if licence.name:
        sentences.append(tr("Their licence: {name}.", name=as_markdown(licence.name)))
    if licence.file:
        sentences.append(
            tr("Its terms are in {file}, beside the code.", file=as_markdown(licence.file))
        )
    return " ".join([*sentences, as_markdown(licence.notice)]).strip()


def as_markdown(text: str) -> str:
    """Somebody else's words, which must stay words."""
    plain = _one_line(_ADDRESS.sub("", text)).replace("&", "&amp;").replace("<", "&lt;")
    return re.sub(r"([\\`*_\[\]])", r"\\\1", plain)


def _one_line(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text).strip()
