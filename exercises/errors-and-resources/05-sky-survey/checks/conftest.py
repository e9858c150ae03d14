import asyncio

import pytest
from sky_survey import Clouded


async def turns(count):
    """Let the other tasks run. No real time is involved."""
    for _ in range(count):
        await asyncio.sleep(0)


class Telescope:
    """A star with a longer name takes longer. "Mist" is clouded, and "Crack" is a fault."""

    def __init__(self):
        self.cranks = 0
        self.frozen = False
        self.is_open = False
        self.exposing = []
        self.busiest = 0
        self.finished = []

    async def open_dome(self):
        self.cranks += 1
        await turns(3)
        if self.frozen:
            raise OSError("the dome is frozen shut")
        self.is_open = True

    async def expose(self, star):
        assert self.is_open, "An exposure began under a closed dome."
        self.exposing.append(star)
        self.busiest = max(self.busiest, len(self.exposing))
        try:
            await turns(10 * len(star))
        except asyncio.CancelledError:
            await turns(5)  # The shutter takes a moment to close.
            raise
        finally:
            self.exposing.remove(star)
        if star == "Mist":
            raise Clouded(star)
        if star == "Crack":
            raise OSError("cracked lens")
        self.finished.append(star)
        return f"plate of {star}"

    async def started(self):
        """Wait until an exposure is under way."""
        for _ in range(100):
            if self.exposing:
                return
            await turns(1)
        pytest.fail("No exposure began.")


@pytest.fixture
def telescope():
    return Telescope()
