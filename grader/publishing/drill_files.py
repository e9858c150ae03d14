"""The drills that are planted at build time. Each is data for one shared page.

A drill is a lesson's solution with one bug in it, and so must be in no page's HTML.
"""

import json
from collections.abc import Callable

from grader.core.files import to_base64
from grader.core.game.prices import Pricing
from grader.core.lessons.kinds import kind_of
from grader.core.lessons.lesson import Lesson
from grader.core.text.language import tr
from grader.publishing.article import Renderer
from grader.publishing.bundles import Bundle
from grader.publishing.outline import OutlineEntry
from grader.publishing.rewards import editable_files, rewards
from grader.runner.pool import in_parallel
from grader.runner.runner import Runner

Plant = Callable[[Runner, Lesson], list[Lesson]]
"""Gives some drills for a lesson, each with its `packed_key`."""


def drill_files(
    entries: list[OutlineEntry], bundles: dict[str, Bundle], plant: Plant
) -> dict[str, bytes]:
    sources = [entry for entry in entries if kind_of(entry.lesson).allows("drill")]
    playable = [e for e in sources if bundles[e.lesson.id].data and e.lesson.solution]
    values: dict[str, object] = {}
    index, titles = [], {}
    planted = in_parallel(plant, (entry.lesson for entry in playable))
    for entry, drills in zip(playable, planted, strict=True):
        for drill in drills:
            index.append({"id": drill.id, "source": entry.lesson.id, "pattern": drill.pattern})
            titles[drill.pattern] = drill.bugs[0].title
            forbidden = tr("Not allowed here: {names}", names=", ".join(drill.forbid))
            values[f"{drill.id}/drill.json"] = {
                "title": drill.title,
                "story": str(Renderer(drill.prose, _no_link).render(drill.prose.story)),
                "forbid": forbidden if drill.forbid else "",
                "pricing": vars(Pricing.of(drill, 0)),
                "files": editable_files(drill),
                "bundle": f"{entry.folder}/bundle.json",
                "checks": to_base64(dict(drill.checks.items() - entry.lesson.checks.items())),
                "key": drill.packed_key and vars(drill.packed_key),
                "packages": [archive.url for archive in bundles[entry.lesson.id].archives],
                "hasSolution": True,
            }
            values |= {
                f"{drill.id}/earned/{n}": each for n, each in rewards(drill, _no_link).items()
            }
    values["index.json"] = {"planted": index, "titles": titles}
    return {f"drills/{name}": json.dumps(value).encode() for name, value in values.items()}


def _no_link(_address: str) -> None:
    """Drop a link. A drill's prose is made of test output, which has no business linking."""
