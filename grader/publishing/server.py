"""Serves a built site to this machine alone."""

import contextlib
import functools
import threading
from collections.abc import Iterator
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from grader.core.errors import BugkataError
from grader.core.text.language import tr


class _Handler(SimpleHTTPRequestHandler):
    # Not left to the system, whose types can make a browser refuse a module.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".css": "text/css",
        ".txt": "text/plain; charset=utf-8",
    }

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        # What is pinned has its version in its name; the rest changes with each build.
        is_pinned = code < HTTPStatus.BAD_REQUEST and self.path.startswith(("/vendor/", "/python/"))
        self.send_header("Cache-Control", "max-age=86400" if is_pinned else "no-store")

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet: the terminal is for the problems of each build."""


class _Server(ThreadingHTTPServer):
    # A page asks for dozens of modules at once.
    request_queue_size = 128


@contextlib.contextmanager
def serving(folder: Path, port: int) -> Iterator[str]:
    """Serve `folder` while the block runs, and give its address. Port 0 takes any free one."""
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
    with server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
