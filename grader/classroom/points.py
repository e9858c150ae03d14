"""What full marks may be."""

import math

from grader.core.errors import BugkataError
from grader.core.text.language import tr


def require_points(points: float | None) -> None:
    if points is not None and not (math.isfinite(points) and points > 0):
        raise BugkataError(tr("--points cannot be {value}. Give a number above 0.", value=points))
