"""Tansy's evening job: from the day's logbook to everyone's bill."""

from charges import amounts_owed, price_list
from logbook import read_hires
from statement import write_lines


def bills(text, members=()):
    """The bills for a logbook. members holds the names of the rowing club."""
    hires = read_hires(text)
    owed = amounts_owed(hires, price_list(), members)
    return write_lines(owed)
