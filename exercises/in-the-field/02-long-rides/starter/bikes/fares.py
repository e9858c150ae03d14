"""What a ride costs, in pence."""

import math

HALF_HOUR = 100
PEAK_EXTRA = 50
PEAKS = [(8 * 60, 9 * 60), (17 * 60, 18 * 60)]
MOST = 1200


def is_peak(minute):
    """The peaks are 08:00 to 08:59, and 17:00 to 17:59."""
    return any(start <= minute < end for start, end in PEAKS)


def fare(start, end):
    """Each half hour that is begun is paid in full. Setting off at a peak costs extra."""
    half_hours = max(1, math.ceil((end - start) / 30))
    return min(MOST, half_hours * HALF_HOUR + PEAK_EXTRA * is_peak(start))
