"""Events for the tests, written out or generated."""

from datetime import datetime, timedelta, timezone
from itertools import count

from hypothesis import strategies as st

from grader.core.game.events import new_event

_DEFAULTS = {
    "checked": {"fixed": 0, "bugs": 2, "passed": False},
    "hint": {"bug": 1, "index": 0, "cost": 5},
    "solution": {"cost": 75},
    "solved": {"xp": 100, "hints": 0, "solution": False, "bugs": 2, "track": "t", "track_size": 0},
}
_ids = count()


def event(kind, lesson="stall", day=1, **facts):
    """At noon on that day of March 2025."""
    moment = datetime.fromisoformat("2025-03-01T12:00:00+00:00") + timedelta(day - 1)
    facts = {"type": kind, "lesson": lesson, **_DEFAULTS.get(kind, {}), **facts}
    return new_event(f"e{next(_ids)}", moment, facts)


def _facts(kind):
    values = {bool: st.booleans(), int: st.integers(0, 3), str: st.sampled_from("tu")}
    fields = {name: values[type(value)] for name, value in _DEFAULTS.get(kind, {}).items()}
    return st.fixed_dictionaries({"type": st.just(kind), "lesson": st.sampled_from("ab"), **fields})


_moments = st.datetimes(
    datetime(2025, 3, 1),
    datetime(2025, 3, 5),
    timezones=st.sampled_from([timezone(timedelta(hours=hours)) for hours in (-11, 0, 13)]),
)
# Few ids, so that they collide, as they do when a line is copied and edited.
logs = st.lists(
    st.builds(
        new_event,
        st.sampled_from("0123456789"),
        _moments,
        st.one_of([_facts(kind) for kind in ("started", "unheard-of", *_DEFAULTS)]),
    ),
    max_size=8,
)
