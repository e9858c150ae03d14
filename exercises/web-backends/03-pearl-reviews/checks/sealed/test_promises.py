import json
import re

from reader import Reader
from reviews import card, data_block, page

WORDS = ["bright", "dainty", "glossy", "gritty", "lumpy", "milky", "pink", "shiny", "smooth"]


def review(text="Lovely.", author="Squid", product="Pearl"):
    return {"product": product, "author": author, "text": text}


def test_the_tooltip_is_the_name_of_any_product(rng):
    for pattern in (
        '{1}" {0} chain',
        'The "{0}" no. {1}',
        "Eel's {0} <{1}\"> & co",
        '"{0}" ' * 12 + '{1}"',
    ):
        product = pattern.format(rng.choice(WORDS), rng.randint(13, 99))
        seen = Reader(card(review(product=product)))
        assert seen.attributes.get("article") == {"title": product}, (
            "These are the attributes that a browser finds on the card."
        )


def test_a_preview_is_the_first_forty_characters_as_typed(rng):
    for mark, length in [
        ("&", 40),
        ("<", rng.randint(38, 40)),
        (">", rng.randint(41, 60)),
        ("<&>", 41),
        ("'&amp;'", 39),
        ("&" * 30, rng.randint(200, 240)),
    ]:
        text = f" {mark} ".join(rng.sample(WORDS, 8))[: length - 1] + "!"
        preview = text if len(text) <= 40 else text[:40] + "…"
        assert Reader(card(review(text))).text.get("p") == preview, (
            f"The text has {len(text)} characters. This is the preview that a browser shows."
        )


def test_a_page_shows_any_backslash_as_typed(rng):
    for field, tag, mark in [
        ("text", "p", "\\t"),
        ("author", "h3", "\\\\"),
        ("text", "p", "\\1"),
        ("text", "p", "\\" + rng.choice("cdeghw")),
        ("author", "h3", "\\a\\0\\" * 12),
    ]:
        typed = f"{rng.choice(WORDS)} {mark} {rng.randint(1, 999)}"
        seen = Reader(page("<div><!-- reviews --></div>", [review(**{field: typed})]))
        assert seen.text.get(tag) == typed, f"This is the {field} that a browser shows."


def test_no_review_can_end_the_data_block(rng):
    for field, count in [("text", 1), ("author", 1), ("product", 1), ("text", 15)]:
        tag = "".join(rng.choice([letter, letter.upper()]) for letter in "script")
        typed = f"{rng.choice(WORDS)} </{tag} > <!-- {rng.randint(1, 999)}"
        reviews = [review(**{field: typed * (1 + at % 3)}) for at in range(count)]
        element = re.fullmatch(r"\s*<script[^>]*>(.*)</script>\s*", data_block(reviews), re.S)
        assert element, "That is not one script element."
        for mark in ("</script", "<!--"):
            is_safe = mark not in element[1].lower()
            assert is_safe, f"The contents of the element may not hold {mark}, in any case."
        assert json.loads(element[1]) == reviews, "This is what the contents parse to."
