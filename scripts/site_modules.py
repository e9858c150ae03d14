"""Writes site/modules.json from site/node_modules. Run it after changing site/package.json.

A build without npm needs each module's entry file and hash, which the lock file does not hold.
"""

import base64
import hashlib
import json
from pathlib import Path

SITE = Path(__file__).resolve().parent.parent / "site"


def describe_modules(packages: Path) -> dict[str, dict[str, str]]:
    wanted = json.loads((SITE / "package.json").read_bytes())["dependencies"]
    pending = [name for name in wanted if name != "pyodide"]
    modules = {}
    while pending:
        name = pending.pop()
        if name in modules:
            continue
        about = json.loads((packages / name / "package.json").read_bytes())
        entry = about["exports"]["import"].removeprefix("./")
        digest = hashlib.sha384((packages / name / entry).read_bytes()).digest()
        modules[name] = {"entry": entry, "integrity": f"sha384-{base64.b64encode(digest).decode()}"}
        pending += about.get("dependencies", {})
    return dict(sorted(modules.items()))


if __name__ == "__main__":
    described = describe_modules(SITE / "node_modules")
    (SITE / "modules.json").write_text(json.dumps(described, indent=2) + "\n")
