"""A made-up year, of any size.

Each size always gives the same year, so reports from before and after a change can be compared.
"""

import random

from ringing.register import Bird, Register
from ringing.report import as_text, yearly_report
from ringing.sightings import read_sightings

SPECIES = ["curlew", "dunlin", "knot", "redshank", "turnstone"]


def make_year(size):
    """A register of this many birds, and as many sightings."""
    chance = random.Random(1)

    def place():
        return round(chance.uniform(50, 58), 2), round(chance.uniform(-6, 1), 2)

    register = Register(Bird(f"AB{n}", chance.choice(SPECIES), place()) for n in range(size))
    for n in range(0, size, 25):
        register.withdraw(f"AB{n}")
    lines = [
        "ab {}, {}, {}".format(chance.randrange(size * 11 // 10), *place()) for _ in range(size)
    ]
    return register, read_sightings(lines)


if __name__ == "__main__":
    print(as_text(yearly_report(*make_year(6000))))
