"""The GitHub Actions workflow of a new course: it verifies the course, and publishes its site."""

import contextlib
import itertools
import json
import re
import sys
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from string import Template
from typing import Any

from grader.core.errors import BugkataError
from grader.core.text.language import tr

SOURCE_VARIABLE = "BUGKATA_SOURCE"

# With no user or query, where credentials go, and nothing that YAML or an expression would read.
_PLAIN_URL = re.compile(r"https://((?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,})/[\w./~%+-]+", re.ASCII)
_PLAIN_PART = re.compile(r"[\w./-]+", re.ASCII)
_PRIVATE_DOMAINS = {
    *("arpa", "corp", "home", "internal", "intranet", "invalid"),
    *("lan", "local", "localdomain", "localhost", "private", "test"),
}
_PUBLISHES = re.compile(r"deploy-pages|gh-pages|github-pages-deploy|gh-deploy")


class _Yaml(Template):
    delimiter = "%"


_VERIFY = """\
# Written by `bugkata new course`, and yours to edit.
name: %name

on:
  push:
  pull_request:
  workflow_dispatch:
%schedule
permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }} ${{ github.ref }}
  cancel-in-progress: ${{ github.ref_name != github.event.repository.default_branch }}

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      # bugkata is not on PyPI: a package of that name there would be somebody else's.
      # To install it from elsewhere, set the repository variable BUGKATA_SOURCE.
      BUGKATA_SOURCE: ${{ %source }}
    steps:
      - name: Check where bugkata comes from
        run: |
          case "$BUGKATA_SOURCE" in
            *://* | ./*) ;;
            *)
              echo "::error::The repository variable BUGKATA_SOURCE is unset, or is no address." \\
                "In Settings > Secrets and variables > Actions > Variables, set it to git+ and" \\
                "the URL of bugkata's repository, or to ./ and the path of a wheel in yours." \\
                "Then run this workflow again."
              exit 1
              ;;
          esac
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "%python"
      - name: Install bugkata
        id: install
        run: |
          python -m pip install "$BUGKATA_SOURCE"
          echo "BUGKATA_CACHE=$RUNNER_TEMP/bugkata" >> "$GITHUB_ENV"
          echo "stamp=$( (python -V; python -m pip freeze) | sha256sum | cut -c 1-16)" \\
            >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v5
        with:
          path: ${{ env.BUGKATA_CACHE }}
          key: %key-${{ steps.install.outputs.stamp }}-${{ github.sha }}
          restore-keys: %key-${{ steps.install.outputs.stamp }}-
      - name: Verify the course
        working-directory: %folder
        run: bugkata verify . --strict --fakes --yes
"""
_SCHEDULE = """\
  # A track with a `release` appears in the first build after it. To have one without a push,
  # uncomment this and give the time of your releases, in UTC. As written: Mondays at 14:05.
  # schedule:
  #   - cron: "5 14 * * 1"
"""
_PUBLISH = """\
      - uses: actions/setup-node@v6
        if: %on_default_branch
        with:
          node-version: "24"
          package-manager-cache: false
      - name: Build the site
        if: %on_default_branch
        working-directory: %folder
        run: bugkata site build --course . --out _site --assets local --yes
      - uses: actions/upload-pages-artifact@v5
        if: %on_default_branch
        with:
          path: %site

  # Needs Settings > Pages > Source: GitHub Actions. It runs none of the course's code.
  publish:
    needs: verify
    if: %on_default_branch
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency:
      group: pages
      cancel-in-progress: false
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/configure-pages@v6
      - uses: actions/deploy-pages@v5
        id: deploy
"""
_ON_DEFAULT_BRANCH = (
    "github.event_name == 'schedule' || "
    "github.ref == format('refs/heads/{0}', github.event.repository.default_branch)"
)


@dataclass(frozen=True)
class Workflow:
    path: Path
    is_new: bool = True
    """False if the repository had one for this folder already."""
    source: str | None = None
    """Where it installs bugkata from, unless the repository's variable says otherwise."""
    rival: Path | None = None
    """A workflow that publishes the repository's one site, so that this one only verifies."""


def add_workflow(course: Path) -> Workflow:
    """Write it where GitHub looks: at the root of the repository that holds the course."""
    course = course.resolve()
    root = _repository_around(course)
    folder = course.relative_to(root).as_posix()
    stem = "-".join(["bugkata", *re.findall(r"[a-z0-9]+", folder.lower())])[:60]
    place = root / ".github" / "workflows"
    try:
        others = {
            path: path.read_text("utf-8", "replace")
            for path in sorted(place.glob("*.y*ml"))
            if path.is_file()
        }
        for path, text in others.items():
            if f"working-directory: {_quoted(folder)}\n        run: bugkata verify" in text:
                return Workflow(path, is_new=False)
        rival = next((path for path, text in others.items() if _PUBLISHES.search(text)), None)
        source = installed_from()
        text = workflow_text(folder, stem, source, publishes=rival is None)
        return Workflow(_write_new(place, stem, text), source=source, rival=rival)
    except OSError as error:
        raise BugkataError(
            tr(
                "The course is made, but no workflow could be written in {path}: {reason}. "
                "For one, mend that, then make the course again.",
                path=place,
                reason=error.strerror or error,
            )
        ) from error


def workflow_text(folder: str, cache_key: str, source: str | None, publishes: bool) -> str:
    """For the course in `folder`, as seen from the repository's root."""
    return _Yaml(_VERIFY + _PUBLISH if publishes else _VERIFY).substitute(
        name=_quoted("Course" if folder == "." else f"Course {folder}"),
        source=f"vars.{SOURCE_VARIABLE}" + (f" || '{source}'" if source else ""),
        schedule=_SCHEDULE if publishes else "",
        python=f"{sys.version_info.major}.{sys.version_info.minor}",
        key=cache_key,
        folder=_quoted(folder),
        site=_quoted("_site" if folder == "." else f"{folder}/_site"),
        on_default_branch=_ON_DEFAULT_BRANCH,
    )


def installed_from() -> str | None:
    """Where this copy of bugkata came from, as pip takes it, if anyone might fetch it there."""
    try:
        record = metadata.distribution("bugkata").read_text("direct_url.json")
        return _public_source(json.loads(record or ""))
    except (metadata.PackageNotFoundError, ValueError, LookupError, TypeError):
        return None


def _public_source(record: dict[str, Any]) -> str | None:
    """From the record that PEP 610 has an installer leave."""
    found = _PLAIN_URL.fullmatch(record["url"])
    if not found or found[1].rpartition(".")[2].lower() in _PRIVATE_DOMAINS:
        return None
    if "vcs_info" in record:
        vcs, commit = record["vcs_info"]["vcs"], record["vcs_info"]["commit_id"]
        source, parts = f"{vcs}+{found[0]}@{commit}", [vcs, commit]
    elif "archive_info" in record:
        # Without its hash, as the archive of a branch changes with each commit.
        source, parts = found[0], []
    else:
        return None
    if "subdirectory" in record:
        source += f"#subdirectory={record['subdirectory']}"
        parts.append(record["subdirectory"])
    return source if all(map(_PLAIN_PART.fullmatch, parts)) else None


def _repository_around(course: Path) -> Path:
    """Failing one, the course will be its own. A home folder in git is there for its settings."""
    folders = itertools.takewhile(Path.home().resolve().__ne__, (course, *course.parents))
    return next((folder for folder in folders if (folder / ".git").exists()), course)


def _write_new(place: Path, stem: str, text: str) -> Path:
    place.mkdir(parents=True, exist_ok=True)
    path, number = place / f"{stem}.yml", 1
    while True:
        with contextlib.suppress(FileExistsError), path.open("xb") as file:
            file.write(text.encode(errors="replace"))
            return path
        number += 1
        path = place / f"{stem}-{number}.yml"


def _quoted(text: str) -> str:
    return json.dumps(text.replace("${{", "${{ '${{' }}"), ensure_ascii=False)
