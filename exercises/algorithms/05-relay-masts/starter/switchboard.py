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
        # BUG 1: an answer of None is taken for no answer
        # hint: -10 xp After one question about the Pit, what is in self.answers? What does
        # link() make of that the second time?
        # hint: -15 xp get() gives None both for a missing key and for a stored None.
        # hint: -25 xp Test with: if key in self.answers.
        if self.answers.get(key) is not None:
            # BUG 2: using an answer does not make it recent
            # hint: -10 xp Print list(self.answers) after each question. Which is next to go?
            # hint: -15 xp The first key in the dictionary is dropped, and reading an entry leaves
            # it where it was. So the oldest goes, however often it is used.
            # hint: -25 xp Before returning a kept answer, move it to the end:
            # self.answers[key] = self.answers.pop(key).
            return self.answers[key]
        answer = self.survey(sender, receiver, **options)
        self.answers[key] = answer
        if len(self.answers) > self.capacity:
            del self.answers[next(iter(self.answers))]
        return answer

    def mast_moved(self, mast):
        """Forget the answers that involve this mast, and keep the others."""
        # BUG 3: links towards a moved mast stay in the cache
        # hint: -10 xp Look at which keys are left after mast_moved("Ridge").
        # hint: -15 xp A key names two masts, and only the sender is compared.
        # hint: -25 xp An answer is stale if mast in key[:2].
        stale = [key for key in self.answers if key[0] == mast]
        for key in stale:
            del self.answers[key]


def question(sender, receiver, options):
    """A dictionary key for a question. The order in which options are given does not matter."""
    # BUG 4: the key holds the names of the options but not their values
    # hint: -10 xp Compare what question() returns for the low band and for the high band.
    # hint: -15 xp Sorting a dictionary gives a list of its keys alone.
    # hint: -25 xp Sort options.items().
    return sender, receiver, tuple(sorted(options))
