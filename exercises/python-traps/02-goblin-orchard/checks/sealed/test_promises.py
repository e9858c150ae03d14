from orchard import Orchard, deal

PLAYERS = ["Barnaby", "Gran", "Ivy", "Mungo", "Nib", "Odo", "Tib"]
TOOLS = ["basket", "hoe", "ladder", "net", "rake", "shears", "spade", "twine"]
TREES = "ACFLMPQW"


def test_each_player_has_a_bag_of_their_own_and_the_kit_is_kept(rng):
    for count, size, handicapped in [(3, 2, 1), (2, 1, 0), (7, 20, 4)]:
        players, tools = rng.sample(PLAYERS, count), rng.choices(TOOLS, k=size)
        extras = {name: rng.sample(TOOLS, 1 + at) for at, name in enumerate(players[:handicapped])}
        expected = {name: tools + extras.get(name, []) for name in players}
        kit = list(tools)
        bags = deal(rng.sample(players, count), kit, extras)
        assert bags == expected
        for name in players:
            bags[name].pop()
            expected[name].pop()
            assert bags == expected, f"{name} used up a tool, and another bag changed"
            assert kit == tools, f"{name} used up a tool, and the kit changed"


def test_a_move_changes_one_square(rng):
    for least in [2, 5, 30]:
        rows, columns = rng.randint(least, 2 * least), rng.randint(least, 2 * least)
        tree = rng.choice(TREES)
        row, column = rng.randrange(rows // 2, rows), rng.randrange(columns)
        picture = ["." * columns] * rows
        picture[row] = "." * column + tree + "." * (columns - column - 1)
        orchard = Orchard(rows, columns)
        orchard.plant(row, column, tree)
        assert orchard.picture() == picture


def test_undo_brings_back_the_board_as_it_was(rng):
    for rows, moves in [(2, 2), (4, 3), (rng.randint(11, 14), rng.randint(21, 25))]:
        columns = moves + rng.randint(1, 3)
        orchard, earlier = Orchard(rows, columns), []
        for move, column in enumerate(rng.sample(range(columns), moves), 1):
            earlier.append(list(orchard.picture()))
            orchard.plant(move % rows, column, rng.choice(TREES))
        for expected in reversed(earlier):
            orchard.undo()
            assert orchard.picture() == expected
