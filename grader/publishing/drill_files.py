"""The drills that are planted at build time. Each is data for one shared page.

A drill is a lesson's solution with one bug in it, and so must be in no page's HTML.
"""

import json
from collections.abc import Callable

from grader.core.files import to_base64
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import current_language, tr
from grader.publishing.addresses import add_json
from grader.publishing.article import Renderer
from grader.publishing.build_cache import slot_of
from grader.publishing.bundles import Bundle
from grader.publishing.outline import OutlineEntry
from grader.publishing.play_data import add_earned_as_one, code_of, no_link, rules_of
from grader.publishing.rewards import editable_files, rewards
from grader.runner.pool import in_parallel
from grader.runner.runner import Runner

Plant = Callable[[Runner, Lesson], list[Lesson]]
"""Gives some drills for a lesson, each with its `packed_key`."""

INDEX = "drills/index.json"


def drill_files(
    entries: list[OutlineEntry], bundles: dict[str, Bundle], plant: Plant, prefix: str = ""
) -> dict[str, bytes]:
    """Their files under `prefix`, and their `INDEX`, which is still to be given its address."""

    def files_of(runner: Runner, lesson: Lesson) -> dict[str, bytes]:
        bundle, planter = bundles[lesson.id], f"{plant.__module__}.{plant.__qualname__}"
        part = f"drills {current_language()}"
        slot = slot_of(lesson, part, planter, prefix, ascii([bundle.url, bundle.packages]))
        if (files := slot.get_files()) is None:
            slot.put_files(files := _written(lesson, plant(runner, lesson), bundle, prefix))
        return files

    # Planting in a project takes minutes, and the daily case is there for that.
    sources = [
        lesson
        for lesson in (entry.lesson for entry in entries)
        if kind_of(lesson).allows("drill") and not lesson.is_project
        if bundles[lesson.id].data and lesson.solution
    ]
    files: dict[str, bytes] = {}
    planted = []
    for own in in_parallel(files_of, sources):
        planted += json.loads(own.pop(INDEX))
        files |= own
    titles = {drill["pattern"]: drill.pop("title") for drill in planted}
    return files | {INDEX: json.dumps({"planted": planted, "titles": titles}).encode()}


def _written(source: Lesson, drills: list[Lesson], bundle: Bundle, prefix: str) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    index = []
    for drill in drills:
        name = f"{prefix}lessons/{source.id}/drills/{drill.id}"
        forbidden = tr("Not allowed here: {names}", names=", ".join(drill.forbid))
        play = {
            **rules_of(drill, 0),
            **code_of(drill, bundle),
            "title": drill.title,
            "story": str(Renderer(drill.prose, no_link).render(drill.prose.story)),
            "forbid": forbidden if drill.forbid else "",
            "checks": to_base64(dict(drill.checks.items() - source.checks.items())),
            "key": drill.packed_key and vars(drill.packed_key),
            "source": {"id": source.id, "files": editable_files(source)},
            "earned": add_earned_as_one(files, f"{name}-earned.json", rewards(drill, no_link)),
        }
        index.append(
            {
                "id": drill.id,
                "source": source.id,
                "pattern": drill.pattern,
                "title": drill.bugs[0].title,
                "url": add_json(files, f"{name}.json", play),
            }
        )
    return files | {INDEX: json.dumps(index).encode()}
