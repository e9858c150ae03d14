"""Compare the messages in the sources with their French catalogue.

With no option, print as JSON the messages that have no French yet. Fill in the values and add
them to a file in grader/core/text/messages/fr/.
"""

import argparse
import ast
import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import jinja2

ROOT = Path(__file__).resolve().parents[1]
SOURCES = (ROOT / "grader", ROOT / "site")
DEPENDENCIES = ROOT / "site" / "node_modules"
FRENCH = ROOT / "grader" / "core" / "text" / "messages" / "fr"

# Which positional arguments of each function are messages.
MESSAGE_ARGUMENTS = {"tr": slice(0, 1), "later": slice(0, 1), "plural": slice(1, 3)}
# Messages that reach `tr` as data, by the file that defines them.
LOOKED_UP = {ROOT / "grader" / "core" / "lessons" / "lesson.py": ("easy", "medium", "hard")}

_JS_STRING = r""" "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*' """
_JS_CALL = re.compile(
    rf"""
    \b (?:tr|later) \( \s* ({_JS_STRING}) \s* [,)]
    | \b plural \( [^;]*? , \s* ({_JS_STRING}) \s* , \s* ({_JS_STRING}) \s* [,)]
    """,
    re.VERBOSE,
)


def python_messages(source: str) -> Iterator[str]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = ast.unparse(call.func).removeprefix("language.")
        for argument in call.args[MESSAGE_ARGUMENTS.get(name, slice(0))]:
            yield from _python_literals(argument)


def _python_literals(node: ast.expr) -> Iterator[str]:
    if isinstance(node, ast.IfExp):
        yield from _python_literals(node.body)
        yield from _python_literals(node.orelse)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value


def template_messages(source: str) -> Iterator[str]:
    for call in jinja2.Environment().parse(source).find_all(jinja2.nodes.Call):
        if isinstance(call.node, jinja2.nodes.Name):
            for argument in call.args[MESSAGE_ARGUMENTS.get(call.node.name, slice(0))]:
                if isinstance(argument, jinja2.nodes.Const) and isinstance(argument.value, str):
                    yield argument.value


def javascript_messages(source: str) -> Iterator[str]:
    for call in _JS_CALL.finditer(source):
        # The usual escapes of a JavaScript string mean the same in Python.
        yield from (ast.literal_eval(literal) for literal in call.groups() if literal)


def _extractor(path: Path) -> Callable[[str], Iterator[str]] | None:
    if path.is_relative_to(ROOT / "site" / "templates"):
        return template_messages
    return {".py": python_messages, ".js": javascript_messages}.get(path.suffix)


def messages(paths: Iterable[Path] = SOURCES) -> list[str]:
    """Every message in these files and folders, once each, in order of appearance."""
    found: list[str] = []
    for path in map(Path.resolve, paths):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_relative_to(DEPENDENCIES):
                continue
            if file.is_file() and (extract := _extractor(file)):
                found += extract(file.read_text(encoding="utf-8"))
                found += LOOKED_UP.get(file, ())
    return list(dict.fromkeys(found))


def catalogues() -> dict[Path, dict[str, str]]:
    return {path: json.loads(path.read_bytes()) for path in sorted(FRENCH.glob("*.json"))}


def untranslated(paths: Iterable[Path] = SOURCES) -> list[str]:
    known = {key for entries in catalogues().values() for key, french in entries.items() if french}
    return [message for message in messages(paths) if message not in known]


def stale() -> dict[str, str]:
    used = set(messages())
    return {
        key: french
        for entries in catalogues().values()
        for key, french in entries.items()
        if key not in used
    }


def remove(keys: Iterable[str]) -> None:
    unwanted = set(keys)
    for path, entries in catalogues().items():
        kept = {key: french for key, french in entries.items() if key not in unwanted}
        if kept != entries:
            path.write_text(f"{_as_json(kept)}\n", encoding="utf-8", newline="\n")


def _as_json(entries: dict[str, str]) -> str:
    return json.dumps(entries, ensure_ascii=False, indent=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: all sources")
    parser.add_argument("--stale", action="store_true", help="print entries that no source uses")
    parser.add_argument("--prune", action="store_true", help="print those entries and remove them")
    options = parser.parse_args()
    for path in options.paths:
        if not path.exists():
            parser.error(f"{path} does not exist")
    if options.stale or options.prune:
        if options.paths:
            parser.error("--stale and --prune read all sources, and take no PATH")
        entries = stale()
        if options.prune:
            remove(entries)
    else:
        entries = dict.fromkeys(untranslated(options.paths or SOURCES), "")
    print(_as_json(entries))


if __name__ == "__main__":
    main()
