from diary import Booking
from office import poster, wages
from tour import Tour
from yard import Store, load

TOWNS = ["Bumble", "Dozing", "Little Yawn", "Much Ado", "Nether Puddle", "Quibble", "Tiddly"]
ACTS = ["acrobats", "band", "clowns", "horses", "jugglers", "mime", "stilts", "trapeze"]
CRATES = ["bells", "drums", "flags", "hats", "hay", "hoops", "lamps", "masks", "pegs", "rugs"]


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_a_poster_is_made_from_any_iterable_even_an_empty_one(rng):
    for count in [0, 2, 0]:
        town, acts = rng.choice(TOWNS), rng.sample(ACTS, count)
        bookings = [Booking(act, rng.randint(5, 40)) for act in acts]
        text = f"{town}: {', '.join(acts) or 'no show'}"
        assert poster(town, iter(bookings)) == text, f"the iterator held {bookings}"
        assert poster(town, (each for each in bookings)) == text, f"the generator held {bookings}"


def test_wages_are_shared_among_any_iterable_of_bookings(rng):
    for count in [2, 3]:
        bookings = [Booking(act, rng.randint(5, 40)) for act in rng.sample(ACTS, count)]
        a_minute = rng.randint(2, 9)
        shares = {act: minutes * a_minute for act, minutes in bookings}
        purse = sum(shares.values())
        assert wages(purse, iter(bookings)) == shares, f"the iterator held {bookings}"
        assert wages(purse, (each for each in bookings)) == shares, f"the generator held {bookings}"


def test_every_crate_is_on_a_wagon_or_left_over(rng):
    for _ in range(4):
        first, second = rng.randint(1, 3), rng.randint(1, 3)
        crates = rng.sample(CRATES, first + second + rng.randint(1, 2))
        loads, left_over = [crates[:first], crates[first:][:second]], crates[first + second :]
        assert load(crates, [first, second]) == (loads, left_over)


def test_a_packing_list_holds_the_tent_and_this_towns_acts_alone(rng):
    for _ in range(2):
        towns, acts, crates = rng.sample(TOWNS, 2), rng.sample(ACTS, 2), rng.sample(CRATES, 3)
        store = Store(list(zip(["tent", *acts], crates, strict=True)))
        tour = Tour(f"{towns[0]}, {acts[0]}, 10\n{towns[1]}, {acts[1]}, 20", store, [9])
        assert tour.packing_list(towns[0]) == [crates[0], crates[1]]
        assert tour.packing_list(towns[1]) == [crates[0], crates[2]]
        if hasattr(store, "crates_for"):
            assert store.crates_for("tent") == [crates[0]]
