import json

import pytest
from reader import Reader
from reviews import card, data_block, page


def review(text="Very round.", author="Nacre", product="Pearl"):
    return {"product": product, "author": author, "text": text}


@pytest.mark.parametrize("product", ['12" necklace', "Mother's <best> & brightest"])
def test_the_tooltip_is_the_name_of_the_product(product):
    seen = Reader(card(review(product=product)))
    assert seen.attributes["article"] == {"title": product}


def test_a_review_of_forty_characters_is_shown_whole():
    text = "Bright & round & smooth & worth a squid."
    assert Reader(card(review(text))).text["p"] == text


def test_a_longer_review_shows_its_first_forty_characters():
    seen = Reader(card(review("o" * 38 + "&co")))
    assert seen.text["p"] == "o" * 38 + "&c…"


@pytest.mark.parametrize("text", [r"It came! \o/", r"Good\nice", r"Wave \\ wave"])
def test_the_page_shows_what_the_customer_typed(text):
    seen = Reader(page("<main><!-- reviews --></main>", [review(text)]))
    assert seen.text["p"] == text


@pytest.mark.parametrize("text", ["Your page ends in </script>", "</SCRIPT> too", 'A & "B" <3'])
def test_the_button_gets_the_reviews_unchanged(text):
    seen = Reader(data_block([review(text)]))
    assert json.loads(seen.text["script"]) == [review(text)]


def test_the_data_block_opens_no_comment():
    assert "<!--" not in data_block([review("<!-- look at this one")])


def test_the_data_block_is_marked_as_json():
    seen = Reader(data_block([]))
    assert seen.attributes == {"script": {"type": "application/json"}}


def test_customers_write_text_and_never_tags():
    seen = Reader(card(review("<b>Shiny</b>", author="<i>Eel</i> &amp; co")))
    assert seen.tags == ["article", "h3", "p"]
    assert seen.text == {"h3": "<i>Eel</i> &amp; co", "p": "<b>Shiny</b>"}


@pytest.mark.parametrize("slot", ["<!-- reviews -->", "<!--reviews-->"])
def test_the_cards_take_the_place_of_the_comment(slot):
    first, second = review("Lovely."), review("Gritty.")
    assert page(f"<main>{slot}</main>", [first, second]) == (
        f"<main>{card(first)}{card(second)}</main>"
    )
