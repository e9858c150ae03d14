"""Serves a built site to this machine alone."""

import contextlib
import functools
import html
import io
import re
import threading
from collections.abc import Iterator
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import BinaryIO

from grader.core.errors import BugkataError
from grader.core.text.language import tr

_PINNED = re.compile(r"^/(vendor|python|static)/")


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
        if self.server.is_live and not Path(self.directory, "index.html").exists():
            return self._send_waiting_page()
        return super().send_head()

    def _send_waiting_page(self) -> BinaryIO:
        text = html.escape(tr("The site is being built. This page will show it when it is ready."))
        page = f'<!doctype html><meta http-equiv="refresh" content="1"><title>bugkata</title>{text}'
        self.send_response(HTTPStatus.SERVICE_UNAVAILABLE)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(page.encode())))
        self.end_headers()
        return io.BytesIO(page.encode())

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        # What is pinned has its version in its name; the rest changes with each build.
        is_pinned = code < HTTPStatus.BAD_REQUEST and _PINNED.search(self.path)
        self.send_header("Cache-Control", "max-age=86400" if is_pinned else "no-store")
        if self.server.is_live:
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
    is_live = False


@contextlib.contextmanager
def serving(folder: Path, port: int, is_live: bool = False) -> Iterator[str]:
    """Serve `folder` while the block runs, and give its address. Port 0 takes any free one.

    `is_live` is for a site that is built again and again meanwhile.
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
    server.is_live = is_live
    with server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
