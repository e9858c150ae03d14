from regatta import Boat, fleet_tables, programme, standings

NAMES = ["Eider", "Fulmar", "Gannet", "Gull", "Petrel", "Puffin", "Shag", "Skua", "Swan"]
LOOKALIKES = [["Gannet", "Gull"], ["Petrel", "Puffin"], ["Scaup", "Scoter"], ["Teal", "Tern"]]
FLEETS = ["cutter", "ketch", "sloop", "yawl"]


def test_sails_with_the_same_letters_go_from_the_lowest_number_up(rng):
    for scale, count in [(10, 2), (100, 2), (1000, 2), (10000, 2), (10**8, 25)]:
        letters = rng.choice(["C", "K", "KB", "S", "Y"])
        numbers = [
            rng.randrange(scale // 2, scale),
            *sorted(rng.sample(range(scale, 4 * scale), count)),
        ]
        boats = [Boat(rng.choice(NAMES), f"{letters}-{number}", "yawl", 0) for number in numbers]
        assert programme(rng.sample(boats, len(boats))) == boats


def test_most_points_come_first_and_level_boats_go_from_a_to_z(rng):
    for first, second in rng.sample(LOOKALIKES, 3):
        points = rng.randint(1, 60)
        winner = Boat("Murre", "K-1", "ketch", points + rng.randint(1, 30))
        level = [Boat(first, "K-3", "ketch", points), Boat(second, "K-2", "ketch", points)]
        for entered in [level[0], winner, level[1]], [level[1], level[0], winner]:
            expected = [winner, *level]
            assert standings(entered) == expected
    names = sorted(f"{name}{suffix}" for name in NAMES for suffix in ["", " II"])
    scores = [rng.randint(1000, 9999), rng.randint(1, 99), 0]
    boats = [Boat(name, "K-1", "ketch", points) for points in scores for name in names]
    assert standings(rng.sample(boats, len(boats))) == boats


def test_a_fleets_table_has_all_its_boats_in_order(rng):
    for count, kinds in [(3, 2), (5, 2), (7, 3), (rng.randint(41, 50), 4)]:
        fleets, names = rng.sample(FLEETS, kinds), rng.choices(NAMES, k=count)
        points = sorted(rng.sample(range(99), count), reverse=True)
        boats = [Boat(names[n], f"K-{n + 1}", fleets[n % kinds], points[n]) for n in range(count)]
        tables = {fleet: boats[at::kinds] for at, fleet in enumerate(fleets)}
        assert fleet_tables(rng.sample(boats, count)) == tables
