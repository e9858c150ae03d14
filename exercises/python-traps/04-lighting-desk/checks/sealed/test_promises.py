from lighting import Desk, choose

LAMPS = ["attic", "candle", "dawn", "door", "lantern", "stairs", "star", "storm", "window"]
FEATURES = {
    "colour": ["amber", "blue", "green", "red", "white"],
    "side": ["back", "front", "left", "right"],
    "beam": ["narrow", "soft", "wide"],
}


def test_a_chosen_lamp_matches_everything_asked_for(rng):
    for count in [2, 2, 3]:
        match, *others = rng.sample(LAMPS, count + 1)
        wanted, misses = {}, []
        for feature in rng.sample(list(FEATURES), count):
            wanted[feature], other_value = rng.sample(FEATURES[feature], 2)
            misses.append({"name": others.pop(), feature: other_value})
        rig = [{"name": match} | wanted | lamp for lamp in [{}, *misses]]
        rng.shuffle(rig)
        assert choose(rig, **wanted) == [match]


def test_every_button_toggles_the_lamp_that_it_is_named_for(rng):
    for count in [2, 3, 5]:
        names = rng.sample(LAMPS, count)
        desk = Desk(names)
        panel = desk.buttons()
        levels = dict.fromkeys(names, 0)
        for name in rng.sample(names, count):
            panel[name]()
            levels[name] = 100
            assert desk.levels == levels, f"the levels after pressing the button for {name!r}"


def test_a_cue_follows_the_master_as_it_stands_when_played(rng):
    for _ in range(3):
        scene = {name: rng.randint(50, 100) for name in rng.sample(LAMPS, 2)}
        recorded_at, *played_at = rng.sample(range(5, 101, 5), 3)
        desk = Desk(list(scene))
        desk.levels.update(scene)
        desk.master = recorded_at
        cue = desk.record()
        for master in played_at:
            desk.master = master
            cue()
            assert desk.levels == {name: level * master // 100 for name, level in scene.items()}, (
                f"{scene} was recorded with the master at {recorded_at}, and played at {master}"
            )
