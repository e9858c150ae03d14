"""Reads the logbook.

A hire is a line such as "Badger, punt, 9:30am, 2:15pm": who, which boat, out and back.
Boats go out and come back between 6am and 9pm on the same day.
Blank lines, and notes that start with "*", may stand anywhere and mean nothing.
"""


def minutes_since_midnight(time):
    """For example, "9:30am" is 570."""
    hour, minute = time[:-2].split(":")
    # BUG 1: the hour after noon lands at midnight
    # hint: -5 xp Print hires in bills(). Which hire has the wrong minutes? Try its two times
    # separately.
    # hint: -12 xp 12:30pm is half an hour after noon, but minutes_since_midnight() adds 12
    # hours to it like any other pm time.
    # hint: -20 xp Make 12 count as 0 before anything is added: int(hour) % 12.
    hour = int(hour)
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
            # BUG 2: reading stops at the first note
            # hint: -5 xp Print hires in bills(). Which is the last one there, and what comes
            # next in the logbook?
            # hint: -12 xp read_hires() should skip a note or a blank line, but it leaves the
            # loop altogether.
            # hint: -20 xp Use continue in place of break.
            break
        hires.append(read_hire(line))
    return hires
