import asyncio
import functools

from sky_survey import Observatory

FAULTS = [OSError, RuntimeError, ValueError, ZeroDivisionError]


def in_a_loop(check):
    @functools.wraps(check)
    def run(**fixtures):
        asyncio.run(check(**fixtures))

    return run


async def turns(count):
    for _ in range(count):
        await asyncio.sleep(0)


def quick_telescope(exposure, cracked=None, fault=None, opening=2):
    """Each exposure lasts so many turns of the loop, but that of the cracked star soon fails."""

    class Telescope:
        def __init__(self):
            self.cranks, self.is_open = 0, False
            self.exposing, self.busiest, self.finished = 0, 0, 0

        async def open_dome(self):
            self.cranks += 1
            await turns(opening)
            self.is_open = True

        async def expose(self, star):
            assert self.is_open, "An exposure began under a closed dome."
            self.exposing += 1
            self.busiest = max(self.busiest, self.exposing)
            try:
                await turns(2 if star == cracked else exposure)
            except asyncio.CancelledError:
                await turns(2)
                raise
            finally:
                self.exposing -= 1
            if star == cracked:
                raise fault("the telescope has failed")
            self.finished += 1
            return f"plate of {star}"

        def __repr__(self):
            return "telescope"

    return Telescope()


def some_stars(rng, count):
    return [f"Star {number}" for number in rng.sample(range(1, 1000), count)]


async def with_an_open_dome(telescope, cameras):
    """An observatory that has taken one plate, which the telescope does not count."""
    observatory = Observatory(telescope, cameras)
    await observatory.observe("Pole Star")
    telescope.finished = 0
    return observatory


# A rewrite may do without the helpers, but one that is kept must keep its promise.


@in_a_loop
async def test_the_dome_is_opened_once_however_many_ask(rng):
    if not hasattr(Observatory, "open_dome"):
        return
    telescope, count = quick_telescope(1), rng.randint(2, 5)
    observatory = Observatory(telescope, rng.randint(1, 9))

    async def ask():
        await observatory.open_dome()
        return telescope.is_open

    found_open = await asyncio.gather(*(ask() for _ in range(count)))
    story = f"{count} tasks called open_dome() together"
    assert telescope.cranks == 1, f"{story}. This is how often the dome was cranked."
    assert all(found_open), f"{story}, and one call returned before the dome was open."


@in_a_loop
async def test_the_dome_is_opened_once_however_many_observe(rng):
    for count, opening in [(2, 2), (rng.randint(4, 5), 12)]:
        telescope, stars = quick_telescope(1, opening=opening), some_stars(rng, count)
        observatory = Observatory(telescope, rng.randint(2, 9))
        await asyncio.gather(*(observatory.observe(star) for star in stars))
        assert telescope.cranks == 1, (
            f"{len(stars)} tasks called observe() together. This is how often the dome was cranked."
        )


@in_a_loop
async def test_as_many_exposures_run_together_as_there_are_cameras(rng):
    for cameras in (1, rng.randint(4, 5)):
        telescope = quick_telescope(6)
        observatory = await with_an_open_dome(telescope, cameras)
        stars, expected = some_stars(rng, cameras + 1), cameras
        await asyncio.gather(*(observatory.observe(star) for star in stars))
        assert telescope.busiest == expected, (
            f"{len(stars)} tasks called observe() together. "
            "This is how many exposures ran at the busiest moment."
        )


@in_a_loop
async def test_an_observation_cancelled_at_any_moment_ends_cancelled(rng):
    for delay, moment in [(6, "during the exposure"), (1, "while the dome was opening")]:
        (star,) = some_stars(rng, 1)
        observatory = Observatory(quick_telescope(100), rng.randint(1, 9))
        task = asyncio.create_task(observatory.observe(star))
        await turns(delay)
        task.cancel()
        await asyncio.wait([task])
        story = f"The task was cancelled {moment}"
        has_ended_cancelled = task.cancelled()
        assert has_ended_cancelled, f"{story}, and did not end as cancelled."
        assert observatory.log == [f"{star} abandoned"], f"{story}. The log must say so."


@in_a_loop
async def test_any_fault_stops_the_other_exposures_of_a_survey(rng):
    for count in (2, 5):
        fault = rng.choice(FAULTS)
        stars = some_stars(rng, count)
        cracked = rng.choice(stars)
        telescope = quick_telescope(100, cracked, fault)
        observatory = await with_an_open_dome(telescope, len(stars))
        story, reached = f"The exposure of {cracked} raised {fault.__name__}", False
        try:
            await observatory.survey(stars)
        except* fault:
            reached = True
        assert reached, f"{story}, and it did not reach the caller."
        assert telescope.exposing == 0, (
            f"{story}. This is how many still ran when it reached the caller."
        )
        assert telescope.finished == 0, f"{story}, yet other exposures ran to their end."
