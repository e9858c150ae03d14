"""Serves a built site to this machine alone."""

import contextlib
import functools
import html
import io
import json
import os
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import BinaryIO

from grader.core.errors import BugkataError
from grader.core.text.language import tr

_PINNED = re.compile(r"^/(vendor|python|static)/")


@dataclass
class LastBuild:
    """What open pages are told of a site that is built again and again."""

    faults: str = ""
    has_failed: bool = False
    """Whether the former site is still being served."""


class _Handler(SimpleHTTPRequestHandler):
    server: "_Server"
    # Not left to the system, whose types can make a browser refuse a module.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".css": "text/css",
        ".txt": "text/plain; charset=utf-8",
    }

    def send_head(self) -> BinaryIO | None:
        build, path = self.server.last_build, self.path.partition("?")[0]
        if build is None:
            return super().send_head()
        if path == "/last-build.json":
            state = json.dumps({"faults": build.faults, "hasFailed": build.has_failed})
            return self._send(HTTPStatus.OK, "application/json", state)
        if not Path(self.directory, "index.html").exists():
            text = tr("The site is being built. This page will show it when it is ready.")
            return self._send_waiting_page(HTTPStatus.SERVICE_UNAVAILABLE, text, build.faults)
        if path.endswith(("/", ".html")) and not os.path.exists(self.translate_path(path)):
            text = tr("The last build has no such page. It will show here once a build has it.")
            return self._send_waiting_page(HTTPStatus.NOT_FOUND, text, build.faults)
        return super().send_head()

    def _send_waiting_page(self, status: HTTPStatus, text: str, faults: str) -> BinaryIO:
        page = (
            '<!doctype html><meta http-equiv="refresh" content="1"><title>bugkata</title>'
            f'{html.escape(text)}<pre style="white-space: pre-wrap">{html.escape(faults)}</pre>'
        )
        return self._send(status, "text/html; charset=utf-8", page)

    def _send(self, status: HTTPStatus, content_type: str, text: str) -> BinaryIO:
        # A file's name need not be valid Unicode.
        data = text.encode(errors="replace")
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        return io.BytesIO(data)

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        # What is pinned has its version in its name; the rest changes with each build.
        is_pinned = code < HTTPStatus.BAD_REQUEST and _PINNED.search(self.path)
        self.send_header("Cache-Control", "max-age=86400" if is_pinned else "no-store")
        if self.server.last_build:
            # A page that sees this follows each build, and keeps no offline copy.
            self.send_header("Bugkata-Live", "1")

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet: the terminal is for the problems of each build."""


class _Server(ThreadingHTTPServer):
    # A page asks for dozens of modules at once.
    request_queue_size = 128
    last_build: LastBuild | None = None


@contextlib.contextmanager
def serving(folder: Path, port: int, last_build: LastBuild | None = None) -> Iterator[str]:
    """Serve `folder` while the block runs, and give its address. Port 0 takes any free one.

    `last_build` is for a site that is built again and again meanwhile. The caller keeps it current.
    """
    try:
        server = _Server(("127.0.0.1", port), functools.partial(_Handler, directory=str(folder)))
    except OSError as error:
        raise BugkataError(
            tr(
                "Port {port} cannot be used: {reason}. Choose another with --port.",
                port=port,
                reason=error.strerror,
            )
        ) from None
    server.last_build = last_build
    with server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
