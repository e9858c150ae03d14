"""Scratch git repositories."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def commit_all(folder: Path) -> str:
    """Returns the repository's URL."""
    # A hook's GIT_DIR, or the developer's own settings, must not reach this repository.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment["GIT_CONFIG_GLOBAL"] = os.devnull
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for words in (["init"], ["add", "."], ["commit", "-m", "Add everything"]):
        subprocess.run([*git, *words], cwd=folder, env=environment, check=True, capture_output=True)
    return folder.as_uri()
