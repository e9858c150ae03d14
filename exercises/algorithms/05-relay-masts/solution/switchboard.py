"""Remembers the quality of radio links, which is slow to work out."""


class Switchboard:
    """Keeps up to `capacity` answers, and drops the least recently used to make room.

    survey(sender, receiver, **options) does the slow work. It returns the strength of the
    signal, or None if there is no link. The two directions of a link may differ.
    The values of options are strings or numbers.
    """

    def __init__(self, survey, capacity):
        self.survey = survey
        self.capacity = capacity
        self.answers = {}

    def link(self, sender, receiver, **options):
        """What survey() would say. A question whose answer is still kept is not surveyed again."""
        key = question(sender, receiver, options)
        if key in self.answers:
            self.answers[key] = self.answers.pop(key)
            return self.answers[key]
        answer = self.survey(sender, receiver, **options)
        self.answers[key] = answer
        if len(self.answers) > self.capacity:
            del self.answers[next(iter(self.answers))]
        return answer

    def mast_moved(self, mast):
        """Forget the answers that involve this mast, and keep the others."""
        stale = [key for key in self.answers if mast in key[:2]]
        for key in stale:
            del self.answers[key]


def question(sender, receiver, options):
    """A dictionary key for a question. The order in which options are given does not matter."""
    return sender, receiver, tuple(sorted(options.items()))
