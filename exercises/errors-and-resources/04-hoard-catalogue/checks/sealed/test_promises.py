import sqlite3
from contextlib import closing

from hoard import add, create, in_caves, listing, search, worth_of

OWNERS = ["Brom", "Dagna", "Hedda", "Maelis", "Nori", "Orla", "Orrin", "Thrudd"]
THINGS = ["anvil", "bell", "crown", "flute", "goblet", "harp", "mirror", "ring", "torc"]
CAVES = ["cellar", "east", "grotto", "lake", "pit", "south", "tunnel", "west"]


def some(rng, names, count):
    """So many different names, numbered if there are too few."""
    if count <= len(names):
        return rng.sample(names, count)
    return [f"{rng.choice(names)} {number}" for number in range(count)]


def blank_database():
    return closing(sqlite3.connect(":memory:"))


def fill(db, treasures):
    for treasure in treasures:
        add(db, *treasure)


def test_a_name_with_any_punctuation_has_its_worth(rng):
    for pattern in ("{}'s {}", "{}'s \"{}\"; it's old", "'{}' -- ?, %s \\ {}" + "'" * 11):
        owner, thing, worth = rng.choice(OWNERS), rng.choice(THINGS), rng.randint(1, 9999)
        name = pattern.format(owner, thing)
        with blank_database() as db:
            create(db)
            fill(db, [(name.replace("'", ""), "pit", worth + 1), (name, "pit", worth)])
            assert worth_of(db, name) == worth


def test_any_number_of_caves_are_listed_together(rng):
    for count in (2, rng.randint(3, 4), rng.randint(21, 30)):
        things, caves = some(rng, THINGS, count + 1), some(rng, CAVES, count + 1)
        caves[0] = f"{rng.choice(OWNERS)}'s den, level {rng.randint(1, 99)}"
        with blank_database() as db:
            create(db)
            fill(db, [(thing, cave, 5) for thing, cave in zip(things, caves, strict=True)])
            assert in_caves(db, caves[:count]) == sorted(things[:count])


def test_a_search_takes_every_character_as_it_is(rng):
    number, thing = rng.randint(2, 999), rng.choice(THINGS)
    marks = ["%", "_", "%%%", "___", "\\%_", "%_" * 6]
    with blank_database() as db:
        create(db)
        fill(db, [(f"old {number}{mark}{thing}", "pit", 5) for mark in ["-", *marks]])
        for mark in marks:
            assert search(db, f"{number}{mark}{thing[:3]}") == [f"old {number}{mark}{thing}"]


def test_any_hoard_is_listed_in_rising_order_of_any_column(rng):
    for count in (3, rng.randint(21, 30)):
        worths = rng.sample(range(1, 2000), count)
        fields = [sorted(some(rng, THINGS, count)), sorted(some(rng, CAVES, count)), sorted(worths)]
        # No column begins with its least value, so the order of arrival is never the answer.
        for values in fields:
            least = values.pop(0)
            rng.shuffle(values)
            values.insert(rng.randint(1, count - 1), least)
        with blank_database() as db:
            create(db)
            fill(db, zip(*fields, strict=True))
            for column, values in zip(("name", "cave", "worth"), fields, strict=True):
                expected = [name for _, name in sorted(zip(values, fields[0], strict=True))]
                assert listing(db, column) == expected
