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
    shown = page_of(in_stock(shelf), page, size)
    return 200, {
        "names": [product["name"] for product in shown],
        "page": page,
        "pages": count_pages(len(in_stock(shelf)), size),
    }


def in_stock(products):
    return [product for product in products if product["stock"] > 0]


def page_of(items, page, size):
    """The items that belong on the given page, which is numbered as in the query."""
    start = (page - 1) * size
    return items[start : start + size]


def count_pages(total, size):
    """How many pages the catalogue has, given how many items it lists."""
    return max(1, (total + size - 1) // size)
