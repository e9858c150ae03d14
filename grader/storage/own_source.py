"""bugkata's own source, for the places that run it without installing it."""

from pathlib import Path

import grader
from grader.core.files import read_files


def own_source(*packages: str) -> dict[str, bytes]:
    """These of its packages, by file name, under a `grader` that holds only its version."""
    files = {"grader/__init__.py": f"__version__ = {grader.__version__!r}\n".encode()}
    for package in packages:
        found = read_files(Path(grader.__file__).with_name(package))
        files |= {f"grader/{package}/{name}": data for name, data in found.items()}
    return files
