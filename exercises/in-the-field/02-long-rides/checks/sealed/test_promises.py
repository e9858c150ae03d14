from bikes.fares import fare
from bikes.server import Server

DOCKS = ["chapel", "mill", "quay", "green", "school", "weir"]


def clock(minute):
    return f"{minute // 60:02}:{minute % 60:02}"


def ride(rng, start, dock, seq, bike=None):
    """The two lines of a ride from a dock and back to it, and the bill for it."""
    bike, card = bike or f"B{rng.randint(1, 60)}", f"C{rng.randint(100, 999)}"
    minutes = rng.randint(5, 25)
    lines = [
        f"take dock={dock} seq={seq} at={clock(start)} bike={bike} card={card}",
        f"leave dock={dock} seq={seq + 1} at={clock(start + minutes)} bike={bike}",
    ]
    return lines, (card, minutes)


def restart(rng, dock):
    return f"status dock={dock} volts=12.6 up={rng.randint(2, 30)}"


def billed(lines):
    server = Server()
    for line in lines:
        assert server.handle(line) == "ack"
    return [(bill.card, bill.minutes) for bill in server.bills]


def test_every_ride_is_billed_for_its_own_length(rng):
    for dock, restarts in zip(rng.sample(DOCKS, 3), [1, 2, 4], strict=True):
        lines, bills, start = [], [], rng.randint(360, 420)
        for _ in range(restarts + 1):
            for seq in range(1, 2 * restarts, 2):
                more, bill = ride(rng, start, dock, seq)
                lines, bills, start = lines + more, [*bills, bill], start + 30
            lines.append(restart(rng, dock))
        assert billed(lines) == bills


def test_the_same_rider_may_make_the_same_trip_later(rng):
    for dock in rng.sample(DOCKS, 2):
        lines, bills, bike = [], [], f"B{rng.randint(1, 60)}"
        for start in [rng.randint(400, 600), rng.randint(700, 900)]:
            lines += [
                f"take dock={dock} seq=1 at={clock(start)} bike={bike} card=C7",
                f"leave dock={dock} seq=2 at={clock(start + 12)} bike={bike}",
                restart(rng, dock),
            ]
            bills.append(("C7", 12))
        assert billed(lines) == bills


def test_a_message_takes_effect_once_even_if_its_dock_restarts_before_repeating_it(rng):
    for dock in rng.sample(DOCKS, 2):
        lines, bill = ride(rng, rng.randint(400, 900), dock, rng.randint(1, 50))
        assert billed([*lines, restart(rng, dock), *lines]) == [bill]


def test_a_late_repeat_takes_no_effect(rng):
    for count in [2, 20]:
        dock = rng.choice(DOCKS)
        rides = [ride(rng, 400 + 30 * turn, dock, 2 * turn + 1) for turn in range(count)]
        lines = [line for more, _ in rides for line in more]
        assert billed(lines + lines[:2]) == [bill for _, bill in rides]


def test_a_late_repeat_is_told_from_a_new_message_with_its_number(rng):
    dock = rng.choice(DOCKS)
    (early, first), (late, second) = ride(rng, 500, dock, 1), ride(rng, 600, dock, 1)
    assert billed([*early, restart(rng, dock), *late, *early, *late]) == [first, second]


def test_several_bikes_may_move_in_one_minute(rng):
    dock, at = rng.choice(DOCKS), rng.randint(400, 900)
    bikes = rng.sample(range(1, 60), 3)
    takes = [
        f"take dock={dock} seq={seq} at={clock(at)} bike=B{bike} card=C{bike}"
        for seq, bike in enumerate(bikes, 1)
    ]
    leaves = [
        f"leave dock={dock} seq={seq} at={clock(at + 9)} bike=B{bike}"
        for seq, bike in enumerate(bikes, 4)
    ]
    assert billed(takes + leaves) == [(f"C{bike}", 9) for bike in bikes]


def test_a_bike_may_be_left_and_taken_again_in_one_minute(rng):
    dock, start, bike = rng.choice(DOCKS), rng.randint(400, 900), f"B{rng.randint(1, 60)}"
    early, first = ride(rng, start, dock, 1, bike)
    late, second = ride(rng, start + first[1], dock, 3, bike)
    assert billed(early + late) == [first, second]


def test_two_docks_may_send_one_number_in_one_minute(rng):
    start, seq = rng.randint(400, 900), rng.randint(1, 50)
    one, other = rng.sample(DOCKS, 2)
    (early, first), (late, second) = (
        ride(rng, start, one, seq, "B1"),
        ride(rng, start, other, seq, "B2"),
    )
    assert billed(early + late) == [first, second]


def test_a_rider_may_put_a_bike_back_and_take_it_again_at_once(rng):
    dock, at = rng.choice(DOCKS), rng.randint(400, 900)
    moves = [("take", at), ("leave", at), ("take", at), ("leave", at + 39)]
    lines = [
        f"{kind} dock={dock} seq={seq} at={clock(minute)} bike=B7" + " card=C7" * (kind == "take")
        for seq, (kind, minute) in enumerate(moves, 1)
    ]
    assert ("C7", 39) in billed(lines)


def test_only_setting_off_at_a_peak_costs_extra():
    for peak in [8 * 60, 17 * 60]:
        for start, pence in [(peak - 1, 100), (peak, 150), (peak + 59, 150), (peak + 60, 100)]:
            assert fare(start, start + 10) == pence


def test_only_a_battery_below_the_limit_is_warned_of(caplog):
    for volts, low in [(11.4, True), (11.5, False)]:
        caplog.clear()
        Server().handle(f"status dock=weir volts={volts} up=900")
        assert ("low battery" in caplog.text) == low


def test_changing_the_list_of_bills_leaves_the_server_its_own(rng):
    server = Server()
    lines, _ = ride(rng, 600, "mill", 1)
    for line in lines:
        server.handle(line)
    server.bills.clear()
    assert len(server.bills) == 1
