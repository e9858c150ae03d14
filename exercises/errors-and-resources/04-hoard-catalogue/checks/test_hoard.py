import sqlite3
from contextlib import closing

import pytest
from hoard import add, create, in_caves, listing, search, worth_of


@pytest.fixture
def db():
    with closing(sqlite3.connect(":memory:")) as db:
        create(db)
        add(db, "Dragon's Eye", "north", 900)
        add(db, "100% gold cup", "deep", 40)
        add(db, 'The "Biter"', "king's tomb, left", 75)
        add(db, "1001 pearls", "attic", 300)
        yield db


@pytest.mark.parametrize(("name", "worth"), [("Dragon's Eye", 900), ('The "Biter"', 75)])
def test_a_treasure_is_valued_by_its_name(db, name, worth):
    assert worth_of(db, name) == worth


def test_several_caves_are_listed_together(db):
    assert in_caves(db, ["north", "deep"]) == ["100% gold cup", "Dragon's Eye"]


def test_a_search_finds_only_what_was_typed(db):
    assert search(db, "100%") == ["100% gold cup"]
    assert search(db, "d_cup") == []


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("worth", ["100% gold cup", 'The "Biter"', "1001 pearls", "Dragon's Eye"]),
        ("cave", ["1001 pearls", "100% gold cup", 'The "Biter"', "Dragon's Eye"]),
    ],
    ids=["worth", "cave"],
)
def test_the_listing_is_in_the_order_asked_for(db, column, expected):
    assert listing(db, column) == expected


def test_the_listing_can_be_alphabetical(db):
    assert listing(db, "name") == ["100% gold cup", "1001 pearls", "Dragon's Eye", 'The "Biter"']


@pytest.mark.parametrize("name", ["Crown", "x' OR '1' = '1"])
def test_an_unknown_name_has_no_worth(db, name):
    assert worth_of(db, name) is None


def test_a_cave_may_have_any_name(db):
    assert in_caves(db, ["king's tomb, left", "attic"]) == ["1001 pearls", 'The "Biter"']


def test_one_cave_or_none(db):
    assert in_caves(db, ["attic"]) == ["1001 pearls"]
    assert in_caves(db, []) == []


def test_a_search_looks_anywhere_in_the_name_in_any_case(db):
    assert search(db, "N'S eYE") == ["Dragon's Eye"]
    assert search(db, "100") == ["100% gold cup", "1001 pearls"]


def test_any_punctuation_can_be_searched_for(db):
    add(db, "Rune _\\!^/#*[", "deep", 5)
    for mark in "_\\!^/#*[":
        assert search(db, mark) == ["Rune _\\!^/#*["]


def test_a_name_with_an_accent_is_found_as_it_is_written(db):
    add(db, "Épée of Embers", "deep", 5)
    assert search(db, "Épée") == ["Épée of Embers"]


def test_search_results_are_sorted(db):
    add(db, "Amber eye", "deep", 5)
    assert search(db, "eye") == ["Amber eye", "Dragon's Eye"]


@pytest.mark.parametrize("column", ["shine", "worth DESC"])
def test_only_a_real_column_can_be_sorted_by(db, column):
    with pytest.raises(ValueError):
        listing(db, column)
