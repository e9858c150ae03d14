import catalogue
from catalogue import list_products

WARES = "bell buoy comb cork flag hook keel lamp mast net oar pearl rope sail salt tar"


def wares(rng, count):
    """So many different names, numbered if there are too few."""
    names = WARES.split()
    if count <= len(names):
        return rng.sample(names, count)
    return [f"{rng.choice(names)} {number}" for number in range(count)]


def stocked(rng, names):
    """A shop that has some of each of these, in no order."""
    return [{"name": name, "stock": rng.randint(1, 9)} for name in rng.sample(names, len(names))]


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_any_page_holds_its_own_items(rng):
    if not hasattr(catalogue, "page_of"):
        return
    for page, most in [(1, 6), (2, 6), (rng.randint(3, 5), 6), (rng.randint(11, 30), 50)]:
        size, first = rng.randint(most // 3, most), rng.randint(30, 900)
        wanted = list(range(first, first + size))
        items = list(range(first - (page - 1) * size, first + size + rng.randint(0, 3)))
        assert catalogue.page_of(items, page, size) == wanted


def test_any_page_of_a_shop_shows_its_own_products(rng):
    for page, size in [(1, rng.randint(2, 3)), (2, 3), (rng.randint(11, 20), 1), (2, 21)]:
        names = sorted(wares(rng, page * size + rng.randint(0, 3)))
        _, body = list_products(stocked(rng, names), {"page": str(page), "size": str(size)})
        assert body["names"] == names[(page - 1) * size :][:size], "These names were on the page."


def test_the_last_page_holds_at_least_one_item(rng):
    if not hasattr(catalogue, "count_pages"):
        return
    for _ in range(3):
        pages, size = rng.randint(1, 40), rng.randint(4, 50)
        for on_the_last in (size, 1, rng.randint(2, size - 1)):
            assert catalogue.count_pages((pages - 1) * size + on_the_last, size) == pages


def test_a_shop_has_just_the_pages_that_its_products_need(rng):
    for pages, size in [(1, rng.randint(3, 5)), (rng.randint(11, 12), 3), (2, rng.randint(11, 13))]:
        for on_the_last in (size, 1, rng.randint(2, size - 1)):
            names = wares(rng, (pages - 1) * size + on_the_last)
            _, body = list_products(stocked(rng, names), {"size": str(size)})
            assert body["pages"] == pages, f"This counts the pages for {len(names)} products."


def test_sold_out_products_make_no_difference_to_any_page(rng):
    for page, size, holes in [(1, 2, 1), (1, 4, 1), (3, 2, 1), (1, 15, 12)]:
        names = sorted(wares(rng, (page + 1) * size + 2))
        # Holes on the page and on the next, so that they show however pages are numbered.
        pages = [names[each * size :][:size] for each in (page - 1, page)]
        sold_out = [name for shown in pages for name in rng.sample(shown, holes)]
        shop = [{"name": n, "stock": 0 if n in sold_out else rng.randint(1, 9)} for n in names]
        on_sale = [product for product in shop if product["stock"]]
        query = {"page": str(page), "size": str(size)}
        _, expected = list_products(on_sale, query)
        _, body = list_products(shop, query)
        assert body["names"] == expected["names"], (
            f"The shops differ only in {' and '.join(sold_out)}, which are sold out, "
            "so both pages must show the same names."
        )
