from regatta import Boat, fleet_tables, programme, standings

NAMES = ["Eider", "Fulmar", "Gannet", "Gull", "Petrel", "Puffin", "Shag", "Skua", "Swan"]
LOOKALIKES = [["Gannet", "Gull"], ["Petrel", "Puffin"], ["Scaup", "Scoter"], ["Teal", "Tern"]]
FLEETS = ["cutter", "ketch", "sloop", "yawl"]


def test_sails_with_the_same_letters_go_from_the_lowest_number_up(rng):
    for scale in [10, 100, 1000, 10000]:
        letters = rng.choice(["C", "K", "KB", "S", "Y"])
        numbers = [
            rng.randrange(scale // 2, scale),
            *sorted(rng.sample(range(scale, 4 * scale), 2)),
        ]
        boats = [Boat(rng.choice(NAMES), f"{letters}-{number}", "yawl", 0) for number in numbers]
        assert programme(rng.sample(boats, 3)) == boats


def test_most_points_come_first_and_level_boats_go_from_a_to_z(rng):
    for first, second in rng.sample(LOOKALIKES, 3):
        points = rng.randint(1, 60)
        winner = Boat("Murre", "K-1", "ketch", points + rng.randint(1, 30))
        level = [Boat(first, "K-3", "ketch", points), Boat(second, "K-2", "ketch", points)]
        for entered in [level[0], winner, level[1]], [level[1], level[0], winner]:
            assert standings(entered) == [winner, *level]


def test_a_fleets_table_has_all_its_boats_in_order(rng):
    for count in [3, 4, 5]:
        fleets, names = rng.sample(FLEETS, 2), rng.sample(NAMES, count)
        points = sorted(rng.sample(range(99), count), reverse=True)
        boats = [Boat(names[n], f"K-{n + 1}", fleets[n % 2], points[n]) for n in range(count)]
        tables = {fleets[0]: boats[::2], fleets[1]: boats[1::2]}
        assert fleet_tables(rng.sample(boats, count)) == tables
