"""Photographs the stars through the great telescope of Mount Vigil."""

import asyncio


class Clouded(Exception):
    """The telescope could not see the star."""


class Observatory:
    """Drives a telescope that has two coroutine methods, open_dome() and expose(star)."""

    def __init__(self, telescope, cameras):
        self.telescope = telescope
        # BUG 2
        self.cameras = cameras
        self.dome_is_open = False
        # BUG 1
        self.log = []

    async def open_dome(self):
        """Return once the dome is open."""
        # BUG 1: several tasks open the dome at once
        # hint: -10 xp Follow two tasks through open_dome(). What does the second see while the
        # first is waiting?
        # hint: -15 xp Other tasks run at every await that suspends. Between the test of the flag
        # and its setting, they all pass the same test. They ought to wait for the first.
        # hint: -25 xp Make one asyncio.Lock in __init__, and hold it round the whole if statement
        # in open_dome().
        if not self.dome_is_open:
            await self.telescope.open_dome()
            self.dome_is_open = True

    async def observe(self, star):
        """A plate of the star, or None if it is behind a cloud."""
        try:
            await self.open_dome()
            # BUG 2: each exposure has a semaphore to itself
            # hint: -10 xp How many semaphores exist while five stars are being observed?
            # hint: -15 xp A semaphore limits only the tasks that share it. A new one always has
            # room.
            # hint: -25 xp Make the semaphore once, in __init__, and use that one in observe().
            async with asyncio.Semaphore(self.cameras):
                return await self.telescope.expose(star)
        except Clouded:
            self.log.append(f"{star} clouded")
        except asyncio.CancelledError:
            self.log.append(f"{star} abandoned")
            # BUG 3: a cancellation is swallowed
            # hint: -10 xp What does observe() give its caller after it has logged an abandoned
            # star?
            # hint: -15 xp Cancelling a task raises CancelledError inside it. If that is caught
            # and not raised again, the task ends normally, and timeouts never fire.
            # hint: -25 xp Add a bare raise after logging the abandoned star.

    async def survey(self, stars):
        """Observe the stars side by side, and return a list of the results in the same order."""
        # BUG 4: a failed survey leaves its other exposures running
        # hint: -10 xp When one star fails in survey(), what becomes of the others?
        # hint: -15 xp gather() passes on the first exception at once, and neither cancels the
        # other tasks nor waits for them.
        # hint: -25 xp Create the tasks in an `async with asyncio.TaskGroup()` block, and collect
        # their results after it.
        return await asyncio.gather(*(self.observe(star) for star in stars))
