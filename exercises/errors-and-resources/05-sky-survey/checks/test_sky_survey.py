import asyncio
import functools

import pytest
from sky_survey import Observatory

STARS = ["Great Wyrm", "Axe", "Anvil", "Lantern", "Goat"]


def in_a_loop(check):
    @functools.wraps(check)
    def run(**fixtures):
        asyncio.run(check(**fixtures))

    return run


@in_a_loop
async def test_the_dome_is_cranked_open_once(telescope):
    await Observatory(telescope, cameras=2).survey(STARS)
    assert telescope.cranks == 1


@pytest.mark.parametrize("cameras", [2, 3])
@in_a_loop
async def test_every_camera_is_used_and_no_more(telescope, cameras):
    await Observatory(telescope, cameras).survey(STARS)
    assert telescope.busiest == cameras


@in_a_loop
async def test_a_cancelled_observation_is_logged_and_ends_cancelled(telescope):
    observatory = Observatory(telescope, cameras=1)
    task = asyncio.create_task(observatory.observe("Anvil"))
    await telescope.started()
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled(), "The task did not end as cancelled."
    assert observatory.log == ["Anvil abandoned"]


@in_a_loop
async def test_a_fault_stops_the_whole_survey(telescope):
    with pytest.raises((OSError, ExceptionGroup)) as caught:
        await Observatory(telescope, cameras=2).survey(["Great Wyrm", "Crack"])
    assert "cracked lens" in repr(caught.value)
    assert telescope.exposing == []
    assert telescope.finished == []


@in_a_loop
async def test_two_astronomers_share_the_cameras(telescope):
    observatory = Observatory(telescope, cameras=2)
    await asyncio.gather(observatory.survey(STARS), observatory.observe("Crown"))
    assert telescope.busiest == 2


@in_a_loop
async def test_plates_come_back_in_the_order_asked_for(telescope):
    plates = await Observatory(telescope, cameras=2).survey(STARS)
    assert plates == [f"plate of {star}" for star in STARS]


@in_a_loop
async def test_a_cloud_costs_only_its_own_plate(telescope):
    observatory = Observatory(telescope, cameras=1)
    assert await observatory.survey(["Mist", "Axe"]) == [None, "plate of Axe"]
    assert observatory.log == ["Mist clouded"]


@in_a_loop
async def test_a_dome_that_would_not_open_is_tried_again(telescope):
    observatory = Observatory(telescope, cameras=1)
    telescope.frozen = True
    with pytest.raises(OSError):
        await observatory.observe("Axe")
    telescope.frozen = False
    assert await observatory.observe("Axe") == "plate of Axe"


@in_a_loop
async def test_nobody_waits_for_ever_under_a_frozen_dome(telescope):
    observatory = Observatory(telescope, cameras=2)
    telescope.frozen = True
    tasks = [asyncio.create_task(observatory.observe(star)) for star in ("Axe", "Goat")]
    for _ in range(100):
        await asyncio.sleep(0)
    assert all(task.done() for task in tasks), "An observation is still waiting."
    assert [type(task.exception()) for task in tasks] == [OSError, OSError]


@in_a_loop
async def test_a_survey_of_nothing_leaves_the_dome_shut(telescope):
    assert await Observatory(telescope, cameras=1).survey([]) == []
    assert telescope.cranks == 0
