"""Keeps what is slow to work out from a large file, such as its bytecode, from run to run."""

import contextlib
import marshal
import os
from collections.abc import Callable
from io import FileIO
from types import CodeType
from typing import TypeVar

from grader.core.files import fingerprint

T = TypeVar("T", CodeType, str)

BYTECODE_FOLDER = "bytecode"
"""Beside a job's folder. Nothing is kept where the surroundings have not made it."""
_WORTH_KEEPING = 2000


def compile_or_recall(text: str, path: str, folder: str) -> CodeType:
    def compiled(source: str) -> CodeType:
        return compile(source, path, "exec", dont_inherit=True)

    return make_or_recall(CodeType, compiled, text, ascii(path), folder)


def make_or_recall(
    kind: type[T], make: Callable[[str], T], text: str, purpose: str, folder: str
) -> T:
    """`make(text)`. `purpose` tells it from all else that is made of the same text."""
    if len(text) < _WORTH_KEEPING:
        return make(text)
    kept = os.path.join(folder, fingerprint(purpose, text))
    # Not open(): a check may have patched it. A file that a killed run left half done is refused.
    with contextlib.suppress(OSError, EOFError, ValueError, TypeError), FileIO(kept) as file:
        if isinstance(recalled := marshal.loads(file.readall()), kind):
            return recalled
    made = make(text)
    with contextlib.suppress(OSError), FileIO(kept, "w") as file:
        file.write(marshal.dumps(made))
    return made
