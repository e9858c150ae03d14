"""The code of a Jupyter or Colab notebook."""

from grader.classroom.items import Item
from grader.core.checks.submission import MOST_FILE_BYTES


def python_in(item: Item) -> bytes:
    """The code of a notebook, or the bytes of any other file. Raises RefusedError."""
    return item.read(MOST_FILE_BYTES)
