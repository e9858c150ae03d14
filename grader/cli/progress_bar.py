"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from grader.cli.style import Style

T = TypeVar("T")


def with_progress_bar(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    style = Style(sys.stderr)
    with click.progressbar(
        items,
        total,
        label,
        hidden=not style.is_terminal or total < 2,
        show_pos=True,
        fill_char=style.symbol("full", "good"),
        empty_char=style.symbol("empty", "dim"),
        bar_template="%(label)s %(bar)s %(info)s",
        file=sys.stderr,
    ) as bar:
        yield from bar
