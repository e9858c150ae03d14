"""The lighting desk of the Wandering Lantern Theatre. Levels run from 0 to 100."""

FULL = 100


def choose(rig, **wanted):
    """The names of the lamps that match everything asked for, in the order of the rig.

    For example: choose(rig, colour="blue", side="left").
    """
    lamps = rig
    for feature, value in wanted.items():
        lamps = [lamp for lamp in lamps if lamp[feature] == value]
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
            panel[name] = lambda name=name: self.toggle(name)
        return panel

    def record(self):
        """A cue: a function without arguments that brings back the levels as they are now.

        The master fader, wherever it stands when the cue is played, scales them as a
        percentage, rounding down.
        """
        scene = dict(self.levels)

        def play():
            master = self.master
            for name, level in scene.items():
                self.levels[name] = level * master // FULL

        return play
