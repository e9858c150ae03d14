from dispatch import round_trip
from routes import fewest_steps, least_charge
from terrain import Terrain


def chart(heights):
    """The rows of a chart with these squares, and spires between them and all around."""
    rows, columns = (range(max(each) + 2) for each in zip(*heights, strict=True))
    return ["".join(str(heights.get((row, column), "#")) for column in columns) for row in rows]


def loop(rng, least=3):
    """The squares of a track round some spires, in order from any of them."""
    east = rng.randint(least, least + 2)
    north = [(1, column) for column in range(1, east + 1)]
    south = [(3, column) for column in range(east, 0, -1)]
    squares = [*north, (2, east), *south, (2, 1)]
    first = rng.randrange(len(squares))
    return (squares[first:] + squares[:first])[:: rng.choice([1, -1])]


def ramp(rng, squares, climb):
    """Heights that rise by `climb` along these squares, never by more than 1 at a step."""
    foot, rises = rng.randint(0, 9 - climb), rng.sample(range(1, len(squares)), climb)
    return {square: foot + sum(rise <= at for rise in rises) for at, square in enumerate(squares)}


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_no_square_beyond_an_edge_is_open(rng):
    if not hasattr(Terrain, "is_open"):
        return
    for _ in range(2):
        depth, width = rng.randint(2, 4), rng.randint(2, 5)
        terrain = Terrain(["".join(rng.choices("0123456789", k=width)) for _ in range(depth)])
        row, column = rng.randrange(depth), rng.randrange(width)
        north, west = (-rng.randint(1, depth), column), (row, -rng.randint(1, width))
        for square in (north, west, (depth, column), (row, width), (row, column)):
            is_on_the_chart = square == (row, column)
            assert terrain.is_open(square) == is_on_the_chart


def test_a_square_on_an_edge_has_no_neighbour_beyond_it(rng):
    for least in (3, 12):
        depth, width = rng.randint(least, least + 2), rng.randint(least, least + 2)
        terrain = Terrain(["".join(rng.choices("0123456789", k=width)) for _ in range(depth)])
        row, column = rng.randint(1, depth - 2), rng.randint(1, width - 2)
        on_the_chart = [(0, column - 1), (0, column + 1), (1, column)]
        assert sorted(terrain.neighbours((0, column))) == on_the_chart
        on_the_chart = [(row - 1, 0), (row, 1), (row + 1, 0)]
        assert sorted(terrain.neighbours((row, 0))) == on_the_chart


def test_the_drone_flies_the_shorter_way_round(rng):
    for least in (3, 12):
        squares = loop(rng, least)
        terrain = Terrain(chart({square: rng.randint(0, 9) for square in squares}))
        steps = rng.randrange(least - 1, len(squares) // 2)
        for goal in (squares[steps], squares[-steps]):
            assert fewest_steps(terrain, squares[0], goal) == steps


def test_the_rover_takes_the_cheapest_drive_however_long(rng):
    for climb, least in [(rng.randint(4, 7), 3), (rng.randint(1, 2), 3), (rng.randint(7, 9), 10)]:
        squares = loop(rng, least)
        heights = ramp(rng, squares, climb)
        terrain = Terrain(chart(heights))
        # The top of the ramp is a cliff beside its foot, and the goal is the top or just below.
        for back in (1, 2):
            goal = squares[-back]
            gained = heights[goal] - heights[squares[0]]
            by_ramp, by_cliff = len(squares) - back + gained, back + climb**2
            assert least_charge(terrain, squares[0], goal) == min(by_ramp, by_cliff)


def test_a_round_trip_pays_for_a_slope_once(rng):
    for length in (3, rng.randint(8, 10)):
        lane = [(1, column) for column in range(1, length + 1)]
        heights = sorted(rng.sample(range(10), len(lane)))
        terrain = Terrain(chart(dict(zip(lane, heights, strict=True))))
        climbs = sum((heights[at] - heights[at - 1]) ** 2 for at in range(1, len(lane)))
        base, casualty = rng.sample([lane[0], lane[-1]], 2)
        assert round_trip(terrain, base, casualty) == 2 * (len(lane) - 1) + climbs


def test_the_way_home_may_be_another_route(rng):
    squares, climb = loop(rng), rng.randint(4, 7)
    terrain = Terrain(chart(ramp(rng, squares, climb)))
    # One step down the cliff, and all the way round by the ramp.
    assert round_trip(terrain, squares[-1], squares[0]) == len(squares) + climb
