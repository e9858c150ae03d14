"""Turns the reviews of the Pearl Boutique into HTML."""

import html
import json
import re

PREVIEW_LENGTH = 40
SLOT = re.compile(r"<!--\s*reviews\s*-->")


def escape(text):
    """Plain text, made fit for a card."""
    return html.escape(text)


def shorten(text):
    if len(text) <= PREVIEW_LENGTH:
        return text
    return text[:PREVIEW_LENGTH] + "…"


def card(review):
    """One review, with the product as its tooltip and a preview of the text."""
    product = escape(review["product"])
    author = escape(review["author"])
    preview = escape(shorten(review["text"]))
    return f'<article title="{product}"><h3>{author}</h3><p>{preview}</p></article>'


def page(layout, reviews):
    """The layout, with the cards in place of its <!-- reviews --> comment."""
    cards = "".join(card(review) for review in reviews)
    return SLOT.sub(lambda match: cards, layout)


def data_block(reviews):
    """The reviews in full, as JSON for the "read more" button to parse."""
    data = json.dumps(reviews).replace("<", "\\u003c")
    return f'<script type="application/json">{data}</script>'
