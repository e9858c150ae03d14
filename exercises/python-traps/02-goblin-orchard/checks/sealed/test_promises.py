from orchard import Orchard, deal

PLAYERS = ["Barnaby", "Gran", "Ivy", "Mungo", "Nib", "Odo", "Tib"]
TOOLS = ["basket", "hoe", "ladder", "net", "rake", "shears", "spade", "twine"]
TREES = "ACFLMPQW"


def test_each_player_has_a_bag_of_their_own_and_the_kit_is_kept(rng):
    for _ in range(3):
        lucky, second, third = players = rng.sample(PLAYERS, 3)
        extra, *tools = rng.sample(TOOLS, 3)
        kit = list(tools)
        bags = deal(rng.sample(players, 3), kit, {lucky: [extra]})
        assert bags == {lucky: [*tools, extra], second: tools, third: tools}
        bags[second].pop()
        assert bags[third] == tools, f"{second} used up a tool, and {third}'s bag changed"
        assert kit == tools, f"{second} used up a tool, and the kit changed"


def test_a_move_changes_one_square(rng):
    for _ in range(3):
        rows, columns, tree = rng.randint(2, 5), rng.randint(2, 7), rng.choice(TREES)
        row, column = rng.randrange(rows), rng.randrange(columns)
        picture = ["." * columns] * rows
        picture[row] = "." * column + tree + "." * (columns - column - 1)
        orchard = Orchard(rows, columns)
        orchard.plant(row, column, tree)
        assert orchard.picture() == picture


def test_undo_brings_back_the_board_as_it_was(rng):
    for rows in [2, 3, 4]:
        columns = rng.randint(3, 7)
        first, second = rng.sample(range(columns), 2)
        orchard = Orchard(rows, columns)
        orchard.plant(rng.randrange(rows), first, rng.choice(TREES))
        before = list(orchard.picture())
        orchard.plant(rng.randrange(1, rows), second, rng.choice(TREES))
        orchard.undo()
        assert orchard.picture() == before
        orchard.undo()
        assert orchard.picture() == ["." * columns] * rows
