"""A made-up town, of any size.

Each size always gives the same town, so bills from before and after a change can be compared.
"""

import random

from waterworks import meters, readings, tariff
from waterworks.database import new_database
from waterworks.nightly import run_night


def make_town(size):
    """A committed database of this many meters and old readings, and tonight's line for each."""
    chance, db, lines = random.Random(1), new_database(), []
    for above, pence in [(0, 9), (10, 11), (20, 14), (30, 18), (40, 23), (50, 30)]:
        tariff.set_band(db, above, pence)
    for number in range(size):
        spellings, units = [f"WM-{number}", f"wm-{number}"], 0
        meters.add_meter(db, spellings[0], f"House {number}", "2031-01-01")
        for month in range(1, 6):
            units += chance.randint(20, 80)
            readings.record(db, chance.choice(spellings), f"2031-{month:02}-28", units)
        lines.append(f"{chance.choice(spellings)}, 2031-06-28, {units + chance.randint(20, 80)}")
    db.commit()
    return db, lines


if __name__ == "__main__":
    db, lines = make_town(2200)
    night = run_night(db, lines)
    db.close()
    print(len(night.billed), "bills, for", sum(pence for _, pence in night.billed), "pence")
