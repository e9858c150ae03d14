"""GET /products at the Kelp Emporium: the shelves, one page at a time."""

DEFAULT_SIZE = 10
MAX_SIZE = 50


def list_products(products, query):
    """The status and body of the response. Values in query are text, as in a URL."""
    try:
        page = int(query.get("page", 1))
        size = int(query.get("size", DEFAULT_SIZE))
    except ValueError:
        return 400, {"error": "page and size must be whole numbers"}
    if page < 1 or not 1 <= size <= MAX_SIZE:
        return 400, {"error": "page or size is out of range"}

    shelf = sorted(products, key=lambda product: product["name"])
    # BUG 3: sold-out products leave holes in a page
    # hint: -5 xp Follow a sold-out product through list_products(). At which step does it drop
    # out?
    # hint: -10 xp The page is cut from all the products. Those that are sold out use up places
    # on it, and are only removed afterwards.
    # hint: -15 xp Filter first, then cut: page_of(in_stock(shelf), page, size).
    shown = in_stock(page_of(shelf, page, size))
    return 200, {
        "names": [product["name"] for product in shown],
        "page": page,
        "pages": count_pages(len(in_stock(shelf)), size),
    }


def in_stock(products):
    return [product for product in products if product["stock"] > 0]


def page_of(items, page, size):
    """The items that belong on the given page, which is numbered as in the query."""
    # BUG 1: the first page is skipped
    # hint: -5 xp In page_of(), work out start for the first page that a customer can ask for.
    # hint: -10 xp Pages are numbered from 1 and list positions from 0. No items come before
    # page 1.
    # hint: -15 xp Start at (page - 1) * size.
    start = page * size
    return items[start : start + size]


def count_pages(total, size):
    """How many pages the catalogue has, given how many items it lists."""
    # BUG 2: a full last page is followed by an empty one
    # hint: -5 xp Try count_pages() with 19, 20 and 21 items, ten to a page.
    # hint: -10 xp One page is added for the items left over, even when none are left over.
    # hint: -15 xp Round up, and keep one page for an empty shop: max(1, (total + size - 1) //
    # size).
    return total // size + 1
