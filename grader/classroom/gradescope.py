"""Writes an autograder zip for Gradescope."""

import json
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from grader.classroom.points import require_points
from grader.core.lessons.assignment import Assignment, as_assignment
from grader.core.lessons.code_base import content_of, standalone_files
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import PACKED_KEY, Lesson
from grader.core.lessons.packed import doctests_as_files, packed_key
from grader.core.lessons.terms import ASSIGNMENT
from grader.core.text.language import current_language
from grader.runner.guard_trial import UNGUARDED, guards_for
from grader.runner.lesson_grader import Grader
from grader.runner.runner import Runner
from grader.storage.own_source import own_source
from grader.storage.zips import write_zip

MARKER = "autograder.json"

_NEEDED = ("landlockpy", "packaging", "platformdirs", "psutil", "pytest")
_SETUP = """\
#!/usr/bin/env bash
# Run once, when Gradescope builds the image. Ubuntu's own Python may be too old for bugkata.
set -euo pipefail
here="$(cd "$(dirname "$0")" && pwd)"
[ -f "$here/autograder.json" ] || here=/autograder/source

make_environment() {
  for python in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null &&
      "$python" -m venv --clear "$here/venv"; then
      return 0
    fi
  done
  return 1
}

# Ubuntu 22.04, the default image, has Python 3.10. py-rattler is conda's installer, as a library.
fetch_python() {
  scratch="$(mktemp -d)"
  trap 'rm -rf "$scratch"' EXIT
  python3 -m venv "$scratch/venv"
  "$scratch/venv/bin/python" -m pip install --quiet 'py-rattler==0.30.*'
  RATTLER_CACHE_DIR="$scratch/cache" "$scratch/venv/bin/python" - "$here/python" <<'END'
import asyncio, os, sys
from rattler import VirtualPackage, install, solve

async def main():
    machine = VirtualPackage.detect()
    found = await solve(["conda-forge"], ["python 3.12.*"], virtual_packages=machine)
    await install(found, sys.argv[1], show_progress=False)

asyncio.run(main())
# Its threads can crash Python's own shutdown, after the work is done.
os._exit(0)
END
}

if ! make_environment; then
  # Ubuntu packages this part of venv separately.
  if ! python3 -c 'import ensurepip' 2>/dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install -y python3-venv
  fi
  if ! make_environment; then
    fetch_python
    "$here/python/bin/python" -m venv --clear "$here/venv"
  fi
fi
"$here/venv/bin/python" -m pip install --quiet --requirement "$here/requirements.txt"
"""
_RUN = """\
#!/usr/bin/env bash
# Gradescope runs a copy of this from /autograder; the original stays in source/.
set -euo pipefail
root="$(cd "$(dirname "$0")" && pwd)"
[ -d "$root/source" ] || root="$(dirname "$root")"
mkdir -p "$root/results"
# Stands only if grading itself breaks. It has no score, as a zero would pass for a mark.
echo '{"output_format": "text", "output": "The autograder broke: please report it."}' \\
  >"$root/results/results.json"
cd "$root/source"
exec venv/bin/python -c 'import sys, grader.classroom.autograder as a; a.main(sys.argv[1])' "$root"
"""


def write_autograder(lesson: Lesson | Assignment, out: Path, points: float) -> None:
    """Write the zip. It carries this bugkata and the answer keys, but no solution."""
    require_points(points)
    assignment = as_assignment(lesson)
    wanted = [r for r in metadata.requires("bugkata") or () if Requirement(r).name in _NEEDED]
    wanted += dict.fromkeys(each for one in assignment.lessons for each in one.requires)
    settings = {"format": 1, "points": points, "language": current_language()}
    settings["track" if assignment.is_track else "lesson"] = assignment.id
    files = {
        "setup.sh": _SETUP.encode(),
        "run_autograder": _RUN.encode(),
        "requirements.txt": "".join(f"{each}\n" for each in wanted).encode(),
        MARKER: json.dumps(settings).encode(),
        **own_source("core", "storage", "runner", "classroom"),
    }
    track = f"lessons/{assignment.id}"
    if (assignment.path / ASSIGNMENT).exists():
        files[f"{track}/{ASSIGNMENT}"] = (assignment.path / ASSIGNMENT).read_bytes()
    with Runner() as runner:
        for one in assignment.lessons:
            folder = f"{track}/{one.path.name}" if assignment.is_track else track
            files |= {f"{folder}/{name}": data for name, data in _files_of(one, runner).items()}
    write_zip(out, files, MARKER, executable=("setup.sh", "run_autograder"))


def _files_of(lesson: Lesson, runner: Runner) -> dict[str, bytes]:
    grader = Grader(lesson, runner, hidden=True, afresh=True)
    files = {
        name: content_of(source)
        for name, source in (standalone_files(lesson.path) | doctests_as_files(lesson)).items()
        if name.startswith(("starter/", "checks/"))
        or (name.startswith("lesson.") and name.endswith(".toml"))
    }
    files["lesson.md"] = lesson.prose.brief.encode()
    files[PACKED_KEY] = packed_key(lesson, grader.key, kind_of(lesson).allows("reproduce"))
    # Only the solution can tell, and it stays here.
    if not guards_for(grader):
        files[UNGUARDED] = b""
    return files
