"""What handing in late costs. Only a time that the LMS states is believed."""

import math
from datetime import datetime, timedelta

from grader.classroom.class_grader import Result
from grader.classroom.flags.flag import flag
from grader.classroom.wording import clock_time
from grader.core.text.language import tr

_DAY = timedelta(days=1)


def take_penalty(result: Result, due: datetime, per_day: float, is_extended: bool) -> None:
    """Fill in the deadline, the days begun since, and the share of the mark that they cost."""
    result |= {"due": due.isoformat(), "extended": is_extended}
    if not result["handed_in"]:
        if is_extended:
            # The LMS may not know of the extension.
            result["late"] = None
        if per_day and (doubt := result.get("time_doubt")):
            _flag(result, tr("No penalty was taken, as the time is unclear: {why}", why=doubt))
        elif per_day and result["late"]:
            _flag(result, tr("The LMS calls it late but states no time, so no penalty was taken."))
        return
    time = datetime.fromisoformat(result["handed_in"])
    # Most systems state the time on the clock of whoever downloads, without its offset.
    overdue = (time if time.tzinfo else time.replace(tzinfo=due.tzinfo)) - due
    days = max(math.ceil(overdue / _DAY), 0)
    if per_day and result["late"] is not None and result["late"] != bool(days) and not is_extended:
        message = tr(
            "The LMS and assignment.toml disagree on whether {time} is late. Compare their "
            "deadlines, time zones and extensions.",
            time=clock_time(result["handed_in"]),
        )
        _flag(result, message)
    elif per_day and timedelta(0) < overdue < timedelta(minutes=1):
        _flag(result, tr("It came within the deadline's own minute, and counts as a day late."))
    penalty = min(round(days * per_day, 12), 1)
    result |= {"late": bool(days), "days_late": days, "penalty": penalty}
    if penalty:
        result["score"] = round(result["score"] * (1 - penalty), 12)


def _flag(result: Result, message: str) -> None:
    result["flags"] = [*result["flags"], flag("lateness", message, [])]
