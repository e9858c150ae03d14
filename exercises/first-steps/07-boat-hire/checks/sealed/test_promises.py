from charges import charge
from logbook import minutes_since_midnight, read_hires
from statement import write_lines

NAMES = ["Coot", "Dipper", "Heron", "Newt", "Shrew", "Stoat", "Toad", "Vole"]
BOATS = ["punt", "canoe"]


def test_a_time_is_counted_from_midnight_at_any_hour(rng):
    for hour, suffix, since_midnight in [(12, "pm", 720), (11, "am", 660), (1, "pm", 780)] * 2:
        minute = rng.randint(1, 59)
        assert minutes_since_midnight(f"{hour}:{minute:02}{suffix}") == since_midnight + minute


def test_hires_are_read_past_notes_and_blank_lines(rng):
    for between in ["* Fog.", "", "* Wind.\n\n* Sun."]:
        lines, hires = [], []
        for name in rng.sample(NAMES, 2):
            boat, hour, minutes = rng.choice(BOATS), rng.randint(6, 11), rng.randint(10, 59)
            lines.append(f"{name}, {boat}, {hour}:00am, {hour}:{minutes}am")
            hires.append({"name": name, "boat": boat, "minutes": minutes})
        assert read_hires(f"\n{between}\n".join(lines)) == hires


def test_a_hire_costs_the_same_whoever_was_charged_before(rng):
    for boat in BOATS:
        member, visitor = rng.sample(NAMES, 2)
        hourly, discount, hours = rng.randint(7, 30), rng.randint(1, 3), rng.randint(1, 9)
        prices = {boat: {"hourly": hourly, "discount": discount}}
        first = {"name": member, "boat": boat, "minutes": hours * 60}
        second = {"name": visitor, "boat": boat, "minutes": hours * 60}
        assert charge(first, prices, [member]) == hours * (hourly - discount)
        assert charge(second, prices, [member]) == hours * hourly


def test_each_line_gives_what_that_customer_owes(rng):
    for size in [2, 3, 4]:
        names, amounts = sorted(rng.sample(NAMES, size)), rng.sample(range(1, 99), size)
        pairs = list(zip(names, amounts, strict=True))
        lines = [f"{name} owes {coins}" for name, coins in pairs]
        cut = rng.randrange(1, size)
        assert write_lines(dict(pairs[cut:] + pairs[:cut])) == [*lines, f"Takings: {sum(amounts)}"]
