import pytest
from ringing.register import Bird, Register
from ringing.report import as_text, yearly_report
from ringing.sightings import Sighting, read_sightings
from sample import make_year

BIRDS = [Bird("AB1", "knot", (53.0, 0.0)), Bird("AB2", "knot", (51.0, -1.5))]


def test_a_report_has_the_reserves_and_the_longest_journeys():
    sightings = read_sightings(["ab-1, 54.0, 0.0", "AB 2, 50.5, -1.5", "zz9, 52.0, 0.0"])
    assert as_text(yearly_report(Register(BIRDS), sightings)).splitlines() == [
        "2 birds, 1 unknown rings",
        "Curlew Flats: 1 sightings",
        "Tern Spit: 1 sightings",
        "knot: 111 km, AB1",
    ]


def test_a_register_lists_the_rings_in_use():
    register = Register(BIRDS)
    register.withdraw("AB1")
    assert (list(register), len(register)) == (["AB2"], 1)


def test_a_ring_is_never_used_twice():
    register = Register(BIRDS)
    register.withdraw("AB1")
    with pytest.raises(ValueError):
        register.add(BIRDS[0])


def test_only_a_ring_that_was_used_can_be_withdrawn():
    with pytest.raises(KeyError):
        Register(BIRDS).withdraw("ZZ9")


def test_a_journey_follows_the_curve_of_the_earth():
    register = Register([Bird("AB3", "tern", (60.0, 0.0))])
    over_the_pole = Sighting("AB3", (30.0, 180.0))
    assert yearly_report(register, [over_the_pole]).furthest == {"tern": (10008, "AB3")}


def test_the_sample_year_and_its_report_stay_the_same():
    register, sightings = make_year(201)
    assert len(sightings) == 201
    assert sightings[0] == Sighting("AB17", (52.84, -1.4))
    assert as_text(yearly_report(register, sightings)).splitlines() == [
        "192 birds, 16 unknown rings",
        "Curlew Flats: 19 sightings",
        "Gannet Head: 22 sightings",
        "Heron Mere: 44 sightings",
        "Puffin Stack: 22 sightings",
        "Snipe Moss: 43 sightings",
        "Tern Spit: 30 sightings",
        "curlew: 839 km, AB93",
        "dunlin: 618 km, AB137",
        "knot: 827 km, AB7",
        "redshank: 786 km, AB135",
        "turnstone: 847 km, AB8",
    ]
