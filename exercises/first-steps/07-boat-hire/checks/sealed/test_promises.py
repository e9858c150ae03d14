import charges
import logbook
import statement
from evening import bills

NAMES = ["Coot", "Dipper", "Heron", "Newt", "Shrew", "Stoat", "Toad", "Vole"]
BOATS = ["punt", "canoe"]
HOURLY = {"punt": 6, "canoe": 4}


def morning_hire(rng, name, boat, hours):
    """A line of the logbook, for a hire that is over before noon."""
    out, minute = rng.randint(6, 11 - hours), rng.randint(10, 59)
    return f"{name}, {boat}, {out}:{minute}am, {out + hours}:{minute}am"


def bills_of(owed):
    lines = [f"{name} owes {owed[name]}" for name in sorted(owed)]
    return [*lines, f"Takings: {sum(owed.values())}"]


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_a_time_is_counted_from_midnight_at_any_hour(rng):
    if not hasattr(logbook, "minutes_since_midnight"):
        return
    for hour, suffix, since_midnight in [(12, "pm", 720), (11, "am", 660), (1, "pm", 780)] * 2:
        minute = rng.randint(1, 59)
        time = f"{hour}:{minute:02}{suffix}"
        assert logbook.minutes_since_midnight(time) == since_midnight + minute


def test_a_hire_may_end_or_begin_in_the_hour_after_noon(rng):
    for boat in BOATS:
        name, hours, minute = rng.choice(NAMES), rng.randint(1, 6), rng.randint(10, 59)
        earlier, noon, later = f"{12 - hours}:{minute}am", f"12:{minute}pm", f"{hours}:{minute}pm"
        for out, back in [(earlier, noon), (noon, later)]:
            assert bills(f"{name}, {boat}, {out}, {back}") == bills_of({name: hours * HOURLY[boat]})


def test_hires_are_read_past_notes_and_blank_lines(rng):
    if not hasattr(logbook, "read_hires"):
        return
    for between in ["* Fog.", "", "* Wind.\n\n* Sun."]:
        lines, hires = [], []
        for name in rng.sample(NAMES, 2):
            boat, hour, minutes = rng.choice(BOATS), rng.randint(6, 11), rng.randint(10, 59)
            lines.append(f"{name}, {boat}, {hour}:00am, {hour}:{minutes}am")
            hires.append({"name": name, "boat": boat, "minutes": minutes})
        assert logbook.read_hires(f"\n{between}\n".join(lines)) == hires


def test_hires_are_billed_past_notes_and_blank_lines(rng):
    for between, count in [
        ("* Fog.", 2),
        ("", 2),
        ("* Wind.\n\n* Sun.", 2),
        ("*Hail, 9:00am\n  \n" * 6, 8),
    ]:
        lines, owed = [], {}
        for name in sorted(rng.sample(NAMES, count)):
            boat, hours = rng.choice(BOATS), rng.randint(1, 5)
            lines.append(morning_hire(rng, name, boat, hours))
            owed[name] = hours * HOURLY[boat]
        assert bills(f"\n{between}\n".join(lines)) == bills_of(owed)


def test_a_hire_costs_the_same_whoever_was_charged_before(rng):
    if not hasattr(charges, "charge"):
        return
    for boat in BOATS:
        member, visitor = rng.sample(NAMES, 2)
        hourly, discount, hours = rng.randint(7, 30), rng.randint(1, 3), rng.randint(1, 9)
        prices = {boat: {"hourly": hourly, "discount": discount}}
        first = {"name": member, "boat": boat, "minutes": hours * 60}
        second = {"name": visitor, "boat": boat, "minutes": hours * 60}
        assert charges.charge(first, prices, [member]) == hours * (hourly - discount)
        assert charges.charge(second, prices, [member]) == hours * hourly


def test_a_discount_is_not_passed_on_to_the_next_customer(rng):
    for boat in BOATS:
        (member, visitor), hours = sorted(rng.sample(NAMES, 2)), rng.randint(1, 5)
        lines = [morning_hire(rng, name, boat, hours) for name in (member, visitor)]
        owed = {member: hours * (HOURLY[boat] - 1), visitor: hours * HOURLY[boat]}
        assert bills("\n".join(lines), members=[member]) == bills_of(owed)
    names, lines, owed = sorted(NAMES), [], dict.fromkeys(NAMES, 0)
    members = rng.sample(names, 4)
    for name in names * 3:
        boat, hours = rng.choice(BOATS), rng.randint(1, 5)
        lines.append(morning_hire(rng, name, boat, hours))
        owed[name] += hours * (HOURLY[boat] - (name in members))
    assert bills("\n".join(lines), members=members) == bills_of(owed)


def test_each_line_gives_what_that_customer_owes(rng):
    if not hasattr(statement, "write_lines"):
        return
    for size in [2, 4, len(NAMES)]:
        names, amounts = sorted(rng.sample(NAMES, size)), rng.sample(range(1, 99), size)
        pairs = list(zip(names, amounts, strict=True))
        lines = [f"{name} owes {coins}" for name, coins in pairs]
        cut = rng.randrange(1, size)
        owed = dict(pairs[cut:] + pairs[:cut])
        assert statement.write_lines(owed) == [*lines, f"Takings: {sum(amounts)}"]


def test_customers_get_their_own_bills_in_whatever_order_they_came(rng):
    for size in [2, 4, len(NAMES)]:
        names, boat = sorted(rng.sample(NAMES, size)), rng.choice(BOATS)
        hours = dict(zip(names, rng.sample(range(1, 6), 5) * 2, strict=False))
        cut = rng.randrange(1, size)
        lines = [morning_hire(rng, name, boat, hours[name]) for name in names[cut:] + names[:cut]]
        owed = {name: hours[name] * HOURLY[boat] for name in names}
        assert bills("\n".join(lines)) == bills_of(owed)
