"""The built-in course's whole calendar of daily cases, as data for one shared page."""

import json
from dataclasses import replace

from grader.core.checks.report import Json
from grader.core.lessons.course import Course, bundled
from grader.core.text.language import current_language
from grader.forge.daily_bugs import code_base, read_calendar
from grader.forge.daily_records import name_of, read_records, recorded_case
from grader.publishing.addresses import add_json
from grader.publishing.article import Renderer
from grader.publishing.build_cache import Slot
from grader.publishing.bundles import Bundle, bundle_data
from grader.publishing.play_data import add_earned_as_one, code_of, no_link, rules_of
from grader.publishing.rewards import rewards
from grader.runner.runner import Runner

INDEX = "daily/index.json"


def has_daily_cases(course: Course) -> bool:
    return course.path.resolve() == bundled("exercises").resolve()


def daily_cases(course: Course, prefix: str) -> dict[str, bytes]:
    """Their files under `prefix`, and their `INDEX`, which is still to be given its address."""
    calendar, records = read_calendar(), read_records(course.path)
    bases = {name: code_base(name) for name in dict.fromkeys(bug.base for bug in calendar)}
    versions = [base.version for base in bases.values()]
    slot = Slot(f"daily {current_language()}", prefix, ascii([calendar, records, versions]))
    if (files := slot.get_files()) is not None:
        return files
    files, code = {}, {}
    with Runner() as runner:
        for name, base in bases.items():
            bundle = Bundle(bundle_data(replace(base, annotated=base.starter), runner))
            shared = code_of(base, bundle)
            shared["bundle"] = add_json(files, "daily/bundle.json", bundle.data)
            code[name] = add_json(files, f"{prefix}daily/code.json", shared)
    days: list[str] = []
    for bug in calendar:
        record = records[name_of(bug)]
        case = recorded_case(bug, record, bases[bug.base])
        # The page makes these two from the code base, which is the solution.
        earned = rewards(case, no_link)
        del earned["solution.json"], earned["versions.json"]
        play: Json = {
            **rules_of(case, 0),
            "code": code[bug.base],
            "edit": {"file": bug.file, "line": bug.line, "right": bug.right, "wrong": bug.wrong},
            "story": str(Renderer(case.prose, no_link).render(case.prose.story)),
            "key": {"witnesses": {1: record.witnesses}},
            "earned": add_earned_as_one(files, f"{prefix}daily/earned.json", earned),
        }
        days.append(add_json(files, f"{prefix}daily/case.json", play))
    files[INDEX] = json.dumps(days).encode()
    slot.put_files(files)
    return files
