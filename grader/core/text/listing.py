"""A list in a message, cut short where it is long."""

from collections.abc import Sequence


def first_few(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")
