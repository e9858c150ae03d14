"""Which checks files get the learner's public names without importing them."""

from collections.abc import Collection

from grader.core.files import Files, python_sources, top_level_modules
from grader.core.text.imports import imported_modules


def checks_without_imports(checks: Files, learner_files: Collection[str]) -> list[str]:
    roots = top_level_modules(learner_files)
    return [
        name
        for name, source in python_sources(checks).items()
        if is_check_file(name)
        and roots.isdisjoint(module.partition(".")[0] for module in imported_modules(source))
    ]


def is_check_file(name: str) -> bool:
    base = name.rpartition("/")[2]
    return base.endswith("_test.py") or (base.startswith("test_") and base.endswith(".py"))
