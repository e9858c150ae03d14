"""Imports what a worker does, then forks a new worker for each request. See `quick_workers`."""

import contextlib
import gc
import json
import os
import socket
import sys
import time

LONGEST_REQUEST = 200_000


def await_birth():
    """Serve until the tests are over. Returns only in a new worker, with its arguments."""
    requests = socket.socket(fileno=os.dup(0))
    while True:
        request, descriptors, *_ = socket.recv_fds(requests, LONGEST_REQUEST, 4)
        if not request:
            os._exit(0)
        if not os.fork():
            break
        for descriptor in descriptors:
            os.close(descriptor)
        # Reaped, and not ignored, so that `time` counts what the workers have used.
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass

    requests.close()
    *streams, news = descriptors
    if worker := os.fork():
        # Only a parent learns the exit status, so this process stays to pass it on.
        for stream in streams:
            os.close(stream)
        os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1]))
        os._exit(0)

    arguments, environment = json.loads(request)
    os.setsid()
    os.write(news, b"%d\n" % os.getpid())
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    for descriptor in descriptors:
        os.close(descriptor)
    os.chdir(arguments[0])
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    return arguments


if __name__ == "__main__":
    gc.disable()
    sys.path.append(sys.argv[1])
    from grader.runner.worker import main

    main(*await_birth())
