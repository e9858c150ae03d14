"""Photographs the stars through the great telescope of Mount Vigil."""

import asyncio


class Clouded(Exception):
    """The telescope could not see the star."""


class Observatory:
    """Drives a telescope that has two coroutine methods, open_dome() and expose(star)."""

    def __init__(self, telescope, cameras):
        self.telescope = telescope
        self.cameras = asyncio.Semaphore(cameras)
        self.dome_is_open = False
        self.dome_lock = asyncio.Lock()
        self.log = []

    async def open_dome(self):
        """Return once the dome is open."""
        async with self.dome_lock:
            if not self.dome_is_open:
                await self.telescope.open_dome()
                self.dome_is_open = True

    async def observe(self, star):
        """A plate of the star, or None if it is behind a cloud."""
        try:
            await self.open_dome()
            async with self.cameras:
                return await self.telescope.expose(star)
        except Clouded:
            self.log.append(f"{star} clouded")
        except asyncio.CancelledError:
            self.log.append(f"{star} abandoned")
            raise

    async def survey(self, stars):
        """Observe the stars side by side, and return a list of the results in the same order."""
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self.observe(star)) for star in stars]
        return [task.result() for task in tasks]
