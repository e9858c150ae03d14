import base64
import io
import json
import re
import zipfile
from pathlib import Path

import pytest

from grader.publishing.site_builder import BuildResult, build_site
from tests.support.quick_workers import quick_workers  # noqa: F401

STARTER = """\
def double(n):
    # BUG 1: SECRET-title
    # hint: -5 xp SECRET-hint
    return n + 2
"""
HIDDEN_CHECK = "def test_SECRET_hidden(): assert double(4) == 8\n"


class TinyCourse:
    def __init__(self, root: Path) -> None:
        self.path = root / "course"
        self.out = root / "out"
        self.write("course.toml", 'format = 1\ntitle = "Tiny"\n')

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def add(
        self,
        folder: str = "basics/01-double",
        prose: str = "Ada's sums are off.",
        settings: str = 'title = "Doubling"',
    ) -> Path:
        self.write(f"{folder}/lesson.toml", settings)
        self.write(f"{folder}/lesson.md", prose)
        if "chapter" not in settings:
            self.write(f"{folder}/starter/double.py", STARTER)
            self.write(f"{folder}/solution/double.py", "def double(SECRET):\n  return SECRET * 2\n")
            self.write(f"{folder}/checks/test_double.py", "def test_3(): assert double(3) == 6\n")
            self.write(f"{folder}/checks/hidden/test_SECRET.py", HIDDEN_CHECK)
        return self.path / folder

    def build(self, assets: str | None = "cdn", with_proof: bool = False) -> BuildResult:
        return build_site(self.path, self.out, assets, with_proof=with_proof)

    def page(self, lesson: str = "double") -> str:
        return (self.out / "lessons" / lesson / "index.html").read_text(encoding="utf-8")

    def published(self) -> dict[str, bytes]:
        files = (path for path in self.out.rglob("*") if path.is_file())
        return {path.relative_to(self.out).as_posix(): path.read_bytes() for path in files}

    def by_plain_name(self) -> dict[str, bytes]:
        """What is published, without the hashes in the names."""
        return {re.sub(r"[.-][0-9a-f]{12}(?=\.)", "", n): d for n, d in self.published().items()}

    def unpacked(self) -> dict[str, bytes]:
        """`by_plain_name`, with the content of each archive, bundle and offline pack."""
        files = {n: d for n, d in self.by_plain_name().items() if "download/bugkata" not in n}
        del files["offline/pack.json"], files["offline/list.json"]
        for path in self.out.glob("offline/pack.*"):
            for name, text in json.loads(path.read_bytes()).items():
                assert text.encode() == (self.out / name).read_bytes()
        for name, data in list(files.items()):
            if name.endswith((".zip", ".whl")):
                with zipfile.ZipFile(io.BytesIO(data)) as archive:
                    files |= {f"{name}/{n}": archive.read(n) for n in archive.namelist()}
            elif name.endswith("bundle.json"):
                for part in ("starter", "checks"):
                    encoded = json.loads(data)[part].items()
                    files |= {f"{name}/{part}/{n}": base64.b64decode(text) for n, text in encoded}
        return files


@pytest.fixture
def course(tmp_path: Path) -> TinyCourse:
    return TinyCourse(tmp_path)
