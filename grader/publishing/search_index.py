"""The words by which the home page finds each lesson."""

import re

from grader.publishing.outline import OutlineEntry

# A lesson that uses one of these names is found by the others too.
_SAME_TOPIC = (
    ("regex", "regexp", "regular expression", "expression régulière", "expression rationnelle"),
    ("timezone", "time zone", "daylight saving", "fuseau horaire"),
    ("float", "floating point", "flottant", "virgule flottante"),
    ("cache", "caching", "memoization", "memoisation"),
    ("dict", "dictionary", "dictionaries", "hash map", "dictionnaire"),
    ("async", "asyncio", "asynchronous", "coroutine"),
    ("sql", "sqlite", "database", "base de données"),
    ("unicode", "utf 8", "encoding", "charset", "encodage"),
    ("datetime", "timestamp", "dates and times"),
    ("performance", "profiling", "slowness", "optimisation", "optimization"),
    ("off by one", "boundaries", "fencepost"),
    ("infinite loop", "endless loop", "boucle infinie"),
    ("classes", "oop", "object oriented"),
    ("exception", "error handling"),
    ("dataframe", "data frame", "pandas"),
    ("flaky", "intermittent", "nondeterministic"),
)
_PATTERNS = [re.compile(rf"\b(?:{'|'.join(names)})s?\b") for names in _SAME_TOPIC]


def searchable(entry: OutlineEntry) -> str:
    """Each word of what the lesson's page shows, and of other names for its topics, once."""
    lesson = entry.lesson
    text = " ".join([lesson.id, lesson.title, entry.track.title, *lesson.tags, lesson.prose.brief])
    words = re.findall(r"\w+", text.lower())
    text = " ".join(words)
    for names, pattern in zip(_SAME_TOPIC, _PATTERNS, strict=True):
        words += " ".join(names).split() if pattern.search(text) else []
    return " ".join(dict.fromkeys(words))
