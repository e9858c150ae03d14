import pytest
from cablecar import LogError, bills, busiest, by_hour, read_log, statement


def log(card, *taps):
    """Each tap is the minutes after nine, the seconds as a gate writes them, and the rest."""
    return "".join(
        f"2024-06-15 {9 + minute // 60:02}:{minute % 60:02}{seconds} {card} {rest}\n"
        for minute, seconds, rest in taps
    )


def trip(rng, card, wait=0, out="", back_in="", end="summit"):
    at = rng.randint(20, 100)
    return log(
        card,
        (at - 15, "", "village in"),
        (at, out, "saddle out"),
        (at + wait, back_in, "saddle in"),
        (at + 30, "", f"{end} out"),
    )


def test_a_log_is_billed_as_it_was_in_release_2_0(rng):
    for end, pence in [("summit", 730), ("tarn", 610), ("village", 980)]:
        card = f"C{rng.randint(1, 999)}"
        text = trip(rng, card, 0, f":{rng.randint(10, 29)}", f":{rng.randint(30, 59)}", end)
        assert bills(read_log(text)) == {card: pence}


def test_the_fares_hold_at_every_kind_of_gate(rng):
    for out, back_in in [("", ""), (":40", ""), ("", ":40"), (":20", ":20")]:
        card = f"C{rng.randint(1, 999)}"
        assert bills(read_log(trip(rng, card, 0, out, back_in))) == {card: 730}
        at = rng.randint(0, 200)
        text = log(card, (at, out, "tarn in"), (at, back_in, "tarn out"))
        assert bills(read_log(text)) == {card: 0}


def test_the_reports_agree_with_the_log(rng):
    card = f"C{rng.randint(1, 999)}"
    taps = read_log(trip(rng, card) * 2)
    assert busiest(taps) == [("saddle", 1), ("village", 1)]
    assert [row[17:] for row in statement(taps, card)] == ["village to summit 7.30"]


def test_a_busy_day_is_billed_card_by_card(rng):
    cards = [f"C{number}" for number in rng.sample(range(1, 999), 6)]
    lines = "".join(trip(rng, card, wait % 3) for wait, card in enumerate(cards)).splitlines()
    lines.sort(key=lambda line: line[:16])
    assert bills(read_log("\n".join(lines + rng.sample(lines, 12)))) == dict.fromkeys(cards, 730)


def test_lines_may_still_come_late_or_again(rng):
    for _ in range(5):
        at = rng.randint(0, 200)
        lines = [
            log(card, tap)
            for card in ("C1", "C2")
            for tap in [(at, "", "meadow in"), (at + 9, ":30", "larches out")]
        ] * 2
        rng.shuffle(lines)
        assert bills(read_log("".join(lines))) == {"C1": 370, "C2": 370}


def test_the_same_ride_later_is_charged_again(rng):
    at = rng.randint(0, 200)
    text = "".join(
        log("C1", (start, "", "meadow in"), (start + 9, "", "larches out"))
        for start in (at, at + 60)
    )
    assert bills(read_log(text)) == {"C1": 740}


def test_what_came_in_later_releases_still_works(rng):
    assert bills(read_log(trip(rng, "C1", 10, ":05", ":55"))) == {"C1": 730}
    assert bills(read_log(trip(rng, "C1", 11, ":55", ":05"))) == {"C1": 980}
    assert bills(read_log(trip(rng, "K1", 3, end="glacier"))) == {"K1": 425}
    assert bills(read_log(trip(rng, "S1", 3))) == {"S1": 0}


def tapped(card, *taps):
    """Each tap is the minutes after nine, and the rest."""
    return log(card, *[(minute, "", rest) for minute, rest in taps])


def owed(*taps):
    return bills(read_log(tapped("C1", *taps)))["C1"]


def test_within_a_minute_the_log_is_in_order_whatever_the_stations():
    assert owed((0, "village in"), (0, "meadow out")) == 250
    assert owed((0, "meadow in"), (0, "village out")) == 250


def test_only_leaving_the_same_station_within_five_minutes_is_free():
    assert owed((0, "tarn in"), (5, "tarn out")) == 0
    assert owed((0, "tarn in"), (6, "tarn out")) == 250
    assert owed((0, "tarn in"), (3, "summit out")) == 370


def test_a_tap_out_ends_only_an_open_ride_of_the_last_three_hours():
    assert owed((0, "village in"), (180, "saddle out")) == 490
    assert owed((0, "village in"), (181, "saddle out")) == 1800
    assert owed((0, "village in"), (12, "saddle out"), (20, "tarn out")) == 490 + 900
    assert owed((0, "saddle out")) == 900


def test_changes_are_made_at_one_station_and_there_may_be_several():
    first = [(0, "village in"), (10, "larches out")]
    assert owed(*first, (12, "saddle in"), (30, "tarn out")) == 370 + 370
    rest = [(12, "larches in"), (30, "saddle out"), (32, "saddle in"), (50, "summit out")]
    text = tapped("C1", *first) + tapped("C2", *first, *rest)
    assert bills(read_log(text)) == {"C1": 370, "C2": 730}


def test_the_day_of_the_cap_ends_at_four_in_the_morning():
    evening = "2024-06-15 19:00 C1 tarn in\n2024-06-15 21:00 C1 tarn in\n"
    assert bills(read_log(evening + "2024-06-16 03:59 C1 tarn in")) == {"C1": 2400}
    assert bills(read_log(evening + "2024-06-16 04:00 C1 tarn in")) == {"C1": 2700}


def test_notes_blank_lines_and_capitals_change_no_bill():
    text = "  # windy\n\n2024-06-15 09:00 k1 VILLAGE IN # late\n2024-06-15 09:12 K1 Saddle Out"
    assert bills(read_log(text)) == {"K1": 245}


def test_a_time_zone_and_a_tap_that_is_neither_in_nor_out_are_refused():
    for line in ["2024-06-15 09:00+02:00 C1 tarn in", "2024-06-15 09:00 C1 tarn up"]:
        with pytest.raises(LogError):
            read_log(line)


def test_a_log_without_rides_has_an_empty_chart():
    assert by_hour(read_log("")) == []
