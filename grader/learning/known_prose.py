"""What every check needs of a lesson's prose, remembered so that it need not be parsed."""

from typing import NamedTuple

from grader.core.files import fingerprint
from grader.core.lessons.prose import Prose
from grader.storage.cache import recall, remember


class KnownProse(NamedTuple):
    brief: str
    has_debrief: bool


def known_prose(prose: Prose) -> KnownProse:
    name = "prose/" + fingerprint(ascii(prose))
    match recall(name):
        case [str(brief), bool(has_debrief)]:
            return KnownProse(brief, has_debrief)
    known = KnownProse(prose.brief, bool(prose.debrief))
    remember(name, known)
    return known
