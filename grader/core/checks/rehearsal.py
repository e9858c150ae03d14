"""Runs a made-up check before a worker forks, so that no child pays for pytest's first steps.

Python tunes a function over its first calls, and each child would copy the pages that this writes.
"""

import pytest

_ROUNDS = 12


def rehearse(session: pytest.Session) -> None:
    def check(request: pytest.FixtureRequest) -> None:
        assert turn % 2

    for turn in range(_ROUNDS):  # noqa: B007 (the check reads it)
        item = pytest.Function.from_parent(session, name="rehearsal", callobj=check)
        # A plugin's own fixture could do anything.
        if set(item.fixturenames) == {"request"}:
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
    session.testsfailed = 0
