"""Reads the logbook.

A hire is a line such as "Badger, punt, 9:30am, 2:15pm": who, which boat, out and back.
Boats go out and come back between 6am and 9pm on the same day.
Blank lines, and notes that start with "*", may stand anywhere and mean nothing.
"""


def minutes_since_midnight(time):
    """For example, "9:30am" is 570."""
    hour, minute = time[:-2].split(":")
    hour = int(hour) % 12
    if time.endswith("pm"):
        hour += 12
    return hour * 60 + int(minute)


def read_hire(line):
    name, boat, out, back = line.split(", ")
    minutes = minutes_since_midnight(back) - minutes_since_midnight(out)
    return {"name": name, "boat": boat, "minutes": minutes}


def read_hires(text):
    """Every hire in the logbook, in order."""
    hires = []
    for line in text.strip().splitlines():
        line = line.strip()
        if not line or line.startswith("*"):
            continue
        hires.append(read_hire(line))
    return hires
