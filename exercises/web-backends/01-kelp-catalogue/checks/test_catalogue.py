import pytest
from catalogue import list_products


def shop(names, sold_out=""):
    """One product for each letter."""
    return [{"name": name, "stock": 0 if name in sold_out else 1} for name in names]


def browse(products, **query):
    status, body = list_products(products, query)
    assert status == 200
    return body


@pytest.mark.parametrize(("page", "names"), [("1", "abc"), ("2", "def"), ("3", "g")])
def test_the_pages_go_from_a_to_z(page, names):
    body = browse(shop("gcafbed"), page=page, size="3")
    assert body["names"] == list(names)
    assert body["page"] == int(page)


@pytest.mark.parametrize(("names", "pages"), [("abcdef", 2), ("abcdefg", 3), ("ab", 1)])
def test_the_last_page_is_the_one_with_the_last_product(names, pages):
    assert browse(shop(names), size="3")["pages"] == pages


def test_a_page_is_full_when_there_is_enough_to_sell():
    products = shop("abcdefghijkl", sold_out="be")
    assert len(browse(products, size="3")["names"]) == 3


def test_everything_in_stock_is_listed_once():
    products = shop("abcdefghi", sold_out="bcde")
    assert browse(products, size="3")["pages"] == 2
    assert browse(products, page="1", size="3")["names"] == ["a", "f", "g"]
    assert browse(products, page="2", size="3")["names"] == ["h", "i"]


def test_an_empty_shop_has_one_empty_page():
    assert browse([]) == {"names": [], "page": 1, "pages": 1}


def test_there_is_nothing_beyond_the_last_page():
    assert browse(shop("abcd"), page="3", size="3")["names"] == []


def test_page_and_size_default_to_one_and_ten():
    body = browse(shop("abcdefghijklmnopqrstuvwxyz"))
    assert (body["page"], len(body["names"])) == (1, 10)


@pytest.mark.parametrize("size", ["1", "50"])
def test_the_smallest_and_largest_sizes_are_accepted(size):
    status, _ = list_products(shop("abc"), {"size": size})
    assert status == 200


@pytest.mark.parametrize(
    ("name", "value"), [("page", "0"), ("page", "two"), ("size", "0"), ("size", "51")]
)
def test_a_bad_request_is_refused(name, value):
    status, body = list_products(shop("abc"), {name: value})
    assert status == 400
    assert name in body["error"]
