"""What the service worker keeps, so that the site works offline.

Pages and their data are thousands of small files, so it fetches them in packs: one for each track.
"""

import json
from collections.abc import Collection, Mapping

from grader.core.checks.report import Json
from grader.core.files import Files
from grader.publishing import downloads
from grader.publishing.addresses import add_json

LIST = "offline.json"
# A larger package or picture is kept only once a lesson has used it.
_LARGE_BYTES = 3_000_000


def offline_files(
    files: Files, tracks: Mapping[str, str], prefixes: Collection[str], remote: list[str]
) -> dict[str, bytes]:
    """`tracks` has each lesson's; `prefixes` are the languages' folders; `remote` is on a CDN."""
    groups: dict[tuple[str | None, str], dict[str, str]] = {}
    single, large = list(remote), list[str]()
    for name, data in sorted(files.items()):
        prefix = next((each for each in prefixes if each and name.startswith(each)), "")
        parts = name.removeprefix(prefix).split("/")
        is_ours = parts[0] not in ("vendor", "static") and parts[2:3] != ["files"]
        if is_ours and (name.endswith((".html", ".json")) or name == "licences.txt"):
            # A bundle serves every language.
            language = None if parts[-1].startswith("bundle.") else prefix
            part = tracks[parts[1]] if parts[0] == "lessons" else f"/{parts[0] == 'daily'}"
            groups.setdefault((language, part), {})[name] = data.decode()
        elif not name.startswith((".", downloads.FOLDER)) and parts[-1] != "version.txt":
            is_large = len(data) > _LARGE_BYTES and parts[0] != "vendor"
            (large if is_large else single).append(name)
    added: dict[str, bytes] = {}
    packs: list[Json] = [
        {
            "url": add_json(added, "offline/pack.json", texts),
            "prefix": prefix,
            "folders": sorted({name.rpartition("/")[0] for name in texts}),
        }
        for (prefix, _), texts in groups.items()
    ]
    whole = add_json(added, "offline/list.json", {"files": single, "large": large, "packs": packs})
    return added | {LIST: json.dumps(whole).encode()}
