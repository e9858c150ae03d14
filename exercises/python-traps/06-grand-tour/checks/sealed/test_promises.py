from diary import Booking
from office import poster, wages
from tour import Tour
from yard import Store, load

TOWNS = ["Bumble", "Dozing", "Little Yawn", "Much Ado", "Nether Puddle", "Quibble", "Tiddly"]
ACTS = ["acrobats", "band", "clowns", "horses", "jugglers", "mime", "stilts", "trapeze"]
CRATES = ["bells", "drums", "flags", "hats", "hay", "hoops", "lamps", "masks", "pegs", "rugs"]


def some(rng, names, count):
    """So many different names, numbered if there are too few."""
    if count <= len(names):
        return rng.sample(names, count)
    return [f"{rng.choice(names)} {number}" for number in range(count)]


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_a_poster_is_made_from_any_iterable_even_an_empty_one(rng):
    for count in [0, 2, 1, rng.randint(21, 30), 0]:
        town, acts = rng.choice(TOWNS), some(rng, ACTS, count)
        bookings = [Booking(act, rng.randint(5, 40)) for act in acts]
        text = f"{town}: {', '.join(acts) or 'no show'}"
        assert poster(town, iter(bookings)) == text, f"the iterator held {bookings}"
        assert poster(town, (each for each in bookings)) == text, f"the generator held {bookings}"


def test_wages_are_shared_among_any_iterable_of_bookings(rng):
    for count in [2, 1, rng.randint(21, 30)]:
        bookings = [Booking(act, rng.randint(5, 40)) for act in some(rng, ACTS, count)]
        a_minute = rng.randint(2, 9)
        shares = {act: minutes * a_minute for act, minutes in bookings}
        purse = sum(shares.values())
        assert wages(purse, iter(bookings)) == shares, f"the iterator held {bookings}"
        assert wages(purse, (each for each in bookings)) == shares, f"the generator held {bookings}"


def test_every_crate_is_on_a_wagon_or_left_over(rng):
    for wagons, least, spare in [(2, 1, 1), (1, 2, 2), (3, 2, 0), (12, 1, 15), (2, 20, 1)]:
        sizes = [rng.randint(least, least + 2) for _ in range(wagons)]
        crates = some(rng, CRATES, sum(sizes) + spare)
        waiting = iter(crates)
        expected = [[next(waiting) for _ in range(size)] for size in sizes], list(waiting)
        assert load(crates, sizes) == expected


def test_a_packing_list_holds_the_tent_and_this_towns_acts_alone(rng):
    for count, size in [(2, 1), (5, rng.randint(11, 15))]:
        towns, acts = rng.sample(TOWNS, count), rng.sample(ACTS, count)
        crates = some(rng, CRATES, count + size)
        tent, props = crates[:size], crates[size:]
        store = Store([*(("tent", crate) for crate in tent), *zip(acts, props, strict=True)])
        diary = "\n".join(f"{town}, {act}, 10" for town, act in zip(towns, acts, strict=True))
        tour = Tour(diary, store, [9])
        for at in [*range(count), 0]:
            assert tour.packing_list(towns[at]) == [*tent, props[at]]
        if hasattr(store, "crates_for"):
            assert store.crates_for("tent") == tent
