from lighting import Desk, choose

LAMPS = ["attic", "candle", "dawn", "door", "lantern", "stairs", "star", "storm", "window"]
FEATURES = {
    "colour": ["amber", "blue", "green", "red", "white"],
    "side": ["back", "front", "left", "right"],
    "beam": ["narrow", "soft", "wide"],
    "bar": [1, 2, 3],
    "make": ["Glim", "Lux"],
    "watts": [150, 500, 1000],
}


def some_lamps(rng, count):
    if count <= len(LAMPS):
        return rng.sample(LAMPS, count)
    return [f"{rng.choice(LAMPS)} {number}" for number in range(count)]


def test_a_chosen_lamp_matches_everything_asked_for(rng):
    for count in [2, 3, len(FEATURES)]:
        match, *others = rng.sample(LAMPS, count + 1)
        wanted, misses = {}, []
        for feature in rng.sample(list(FEATURES), count):
            wanted[feature], other_value = rng.sample(FEATURES[feature], 2)
            misses.append({"name": others.pop(), feature: other_value})
        rig = [{"name": match} | wanted | lamp for lamp in [{}, *misses]]
        rng.shuffle(rig)
        assert choose(rig, **wanted) == [match]


def test_every_button_toggles_the_lamp_that_it_is_named_for(rng):
    for count in [2, 5, rng.randint(21, 30)]:
        names = some_lamps(rng, count)
        desk = Desk(names)
        panel = desk.buttons()
        levels = dict.fromkeys(names, 0)
        for name in rng.sample(names, count):
            panel[name]()
            levels[name] = 100
            assert desk.levels == levels, f"the levels after pressing the button for {name!r}"


def test_a_cue_follows_the_master_as_it_stands_when_played(rng):
    for count, dimmest in [(2, 50), (5, 0), (rng.randint(21, 30), 0)]:
        scene = {name: rng.randint(dimmest, 100) for name in some_lamps(rng, count)}
        recorded_at, *played_at = rng.sample(range(5, 101, 5), 3)
        played_at += [0, rng.randint(1, 99), 100]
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


def test_every_lamp_that_matches_is_chosen(rng):
    features = rng.sample(list(FEATURES), 2)
    wanted = {feature: rng.choice(FEATURES[feature]) for feature in features}
    rig = [{"name": name} | wanted for name in some_lamps(rng, rng.randint(30, 40))]
    for at, lamp in enumerate(rig[::3]):
        feature = features[at % 2]
        lamp[feature] = next(value for value in FEATURES[feature] if value != wanted[feature])
    assert choose(rig, **wanted) == [lamp["name"] for at, lamp in enumerate(rig) if at % 3]
