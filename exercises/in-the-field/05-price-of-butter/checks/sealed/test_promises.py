import pytest
from bakehouse.book import read_book
from bakehouse.costing import Costing
from bakehouse.invoices import apply_invoice

# The order of a set depends on its members as well as on the hash seed. Fresh names for each book
# bring every order, under any seed.


def some_names(rng, count):
    return [f"mix {number}" for number in rng.sample(range(100, 100_000), count)]


def costing_of(prices, recipes):
    lines = [f"{name}: {pence}" for name, pence in prices.items()]
    for name, (makes, parts) in recipes.items():
        listed = ", ".join(f"{count} {part}" for part, count in parts.items())
        lines.append(f"{name} makes {makes}: {listed}")
    return Costing(read_book("\n".join(lines)))


def costs_of(prices, recipes):
    costs = dict(prices)
    for name, (makes, parts) in recipes.items():
        costs[name] = -(-sum(costs[part] * count for part, count in parts.items()) // makes)
    return {name: costs[name] for name in recipes}


def test_a_new_price_reaches_every_recipe_however_deep_it_lies(rng):
    for depth in [3] * 40 + [4, 6, 10, 30, 120]:
        names = some_names(rng, depth)
        below = ["butter", *names]
        recipes = {name: (1, {below[level]: 1, "salt": 1}) for level, name in enumerate(names)}
        costing, pence = costing_of({"butter": 10, "salt": 1}, recipes), rng.randint(11, 99)
        costing.set_price("butter", pence)
        assert costing.recipe_costs() == costs_of({"butter": pence, "salt": 1}, recipes)


def test_costs_stay_right_through_many_changes_when_recipes_share_parts(rng):
    for _ in range(8):
        prices, recipes = {"butter": 20, "flour": 4, "sugar": 6}, {}
        for name in some_names(rng, 14):
            parts = rng.sample([*prices, *recipes][-5:], rng.randint(1, 3))
            recipes[name] = rng.randint(1, 3), {part: rng.randint(1, 3) for part in parts}
        costing = costing_of(prices, recipes)
        for ingredient in rng.choices(list(prices), k=4):
            prices[ingredient] = rng.randint(1, 200)
            costing.set_price(ingredient, prices[ingredient])
            assert costing.recipe_costs() == costs_of(prices, recipes)


BUNS = "flour: 4\nbrown sugar: 6\nbun makes 1: 5 flour, 2 brown sugar"


def test_every_line_of_an_invoice_is_taken_and_the_later_price_counts():
    costing = Costing(read_book(BUNS))
    invoice = """
        flour 9
        brown sugar 10
        flour 6
    """
    assert apply_invoice(costing, invoice) == {"bun": "0.80"}
    assert costing.recipe_costs() == {"bun": 50}


def test_a_new_price_leaves_the_book_as_it_was():
    book = read_book(BUNS)
    Costing(book).set_price("flour", 9)
    assert book == read_book(BUNS)


def test_a_line_of_the_book_is_a_comment_or_one_entry():
    assert read_book("# Pence for one measure.\n" + BUNS) == read_book(BUNS)
    with pytest.raises(ValueError):
        read_book("flour: 4, sugar: 6")
