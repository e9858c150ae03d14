import pytest
from regatta import Boat, fleet_tables, programme, results_page, standings


def boat(name="Auk", sail="K-1", fleet="ketch", points=0):
    return Boat(name, sail, fleet, points)


def names(boats):
    return [entry.name for entry in boats]


def in_programme(*sails):
    return [entry.sail for entry in programme([boat(sail=sail) for sail in sails])]


def test_the_programme_counts_upward():
    assert in_programme("K-10", "K-9", "K-100", "K-21") == ["K-9", "K-10", "K-21", "K-100"]


def test_the_letters_of_a_sail_come_before_its_number():
    assert in_programme("Y-1", "KB-2", "K-300") == ["K-300", "KB-2", "Y-1"]


def test_boats_that_are_level_go_by_name():
    boats = [boat("Murre", points=7), boat("Tern", points=7), boat("Auk", points=7)]
    assert names(standings(boats)) == ["Auk", "Murre", "Tern"]


def test_most_points_come_first():
    boats = [boat("Auk", points=9), boat("Murre", points=30), boat("Tern", points=10)]
    assert names(standings(boats)) == ["Murre", "Tern", "Auk"]


def test_every_boat_is_in_the_table_of_its_fleet():
    tern = boat("Tern", fleet="ketch", points=9)
    murre = boat("Murre", fleet="yawl", points=8)
    auk = boat("Auk", fleet="ketch", points=7)
    assert fleet_tables([auk, murre, tern]) == {"ketch": [tern, auk], "yawl": [murre]}


def test_a_tie_is_settled_alike_in_a_fleet_and_overall():
    boats = [boat("Murre"), boat("Tern"), boat("Auk")]
    assert fleet_tables(boats) == {"ketch": standings(boats)}


def test_the_page_has_a_heading_for_each_fleet():
    boats = [boat("Auk", "Y-4", "yawl", 9), boat("Tern", "K-2", "ketch", 3)]
    assert results_page(boats) == ["KETCH", "Tern (K-2), 3", "YAWL", "Auk (Y-4), 9"]


def test_a_regatta_lost_to_fog_has_an_empty_page():
    assert results_page([]) == []


@pytest.mark.parametrize("arrange", [programme, standings, fleet_tables])
def test_the_entry_list_is_left_as_it_was(arrange):
    boats = [boat("Tern", "Y-2", "yawl", 1), boat("Auk", "K-1", "ketch", 5)]
    arrange(boats)
    assert names(boats) == ["Tern", "Auk"]
