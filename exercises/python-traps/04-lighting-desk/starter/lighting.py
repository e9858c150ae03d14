"""The lighting desk of the Wandering Lantern Theatre. Levels run from 0 to 100."""

FULL = 100


def choose(rig, **wanted):
    """The names of the lamps that match everything asked for, in the order of the rig.

    For example: choose(rig, colour="blue", side="left").
    """
    lamps = rig
    for feature, value in wanted.items():
        # BUG 1: every filter tests the last feature
        # hint: -10 xp Ask choose() for two features, then swap them round. Which one counts?
        # hint: -15 xp A generator expression tests nothing until it is read. By then the loop
        # is over, and feature and value hold their last values.
        # hint: -30 xp Filter at once, with a list comprehension.
        lamps = (lamp for lamp in lamps if lamp[feature] == value)
    return [lamp["name"] for lamp in lamps]


class Desk:
    def __init__(self, names):
        self.levels = dict.fromkeys(names, 0)
        self.master = FULL

    def toggle(self, name):
        """A lamp that is lit at all goes out. A dark one goes to full, whatever the master."""
        self.levels[name] = 0 if self.levels[name] else FULL

    def buttons(self):
        """For each lamp's name, a function without arguments that toggles that lamp."""
        panel = {}
        for name in self.levels:
            # BUG 2: every button works the last lamp
            # hint: -10 xp Press each button in turn. Which name does toggle() receive?
            # hint: -15 xp The lambdas share one variable, name, and look it up when they are
            # called, after the loop has ended.
            # hint: -30 xp Give each its own value: lambda name=name: self.toggle(name).
            panel[name] = lambda: self.toggle(name)
        return panel

    def record(self):
        """A cue: a function without arguments that brings back the levels as they are now.

        The master fader, wherever it stands when the cue is played, scales them as a
        percentage, rounding down.
        """
        scene = dict(self.levels)

        # BUG 3: the cue keeps the master fader of the rehearsal
        # hint: -10 xp At what moment does a cue read self.master?
        # hint: -15 xp A default value is worked out once, when def runs. Here that is during
        # record().
        # hint: -30 xp Drop the parameter, and read self.master in the body of play().
        def play(master=self.master):
            for name, level in scene.items():
                self.levels[name] = level * master // FULL

        return play
