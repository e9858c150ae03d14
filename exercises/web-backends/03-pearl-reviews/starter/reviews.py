"""Turns the reviews of the Pearl Boutique into HTML."""

import html
import json
import re

PREVIEW_LENGTH = 40
SLOT = re.compile(r"<!--\s*reviews\s*-->")


def escape(text):
    """Plain text, made fit for a card."""
    # BUG 1: a quotation mark ends the attribute
    # hint: -5 xp Print the card for a 12" necklace. Where does a browser think that its title
    # ends?
    # hint: -10 xp Between tags a quotation mark is harmless, but escape() also prepares the
    # value of an attribute, and it leaves quotation marks alone.
    # hint: -20 xp Remove quote=False from the call to html.escape().
    return html.escape(text, quote=False)


def shorten(text):
    if len(text) <= PREVIEW_LENGTH:
        return text
    return text[:PREVIEW_LENGTH] + "…"


def card(review):
    """One review, with the product as its tooltip and a preview of the text."""
    product = escape(review["product"])
    author = escape(review["author"])
    # BUG 2: the preview is cut after escaping
    # hint: -5 xp Print the text that shorten() receives when a review has an ampersand in it.
    # hint: -10 xp Once escaped, "&" is five characters. They all count towards the limit, and
    # the cut can fall among them.
    # hint: -20 xp Cut first and escape last: escape(shorten(review["text"])).
    preview = shorten(escape(review["text"]))
    return f'<article title="{product}"><h3>{author}</h3><p>{preview}</p></article>'


def page(layout, reviews):
    """The layout, with the cards in place of its <!-- reviews --> comment."""
    cards = "".join(card(review) for review in reviews)
    # BUG 3: backslashes in a review are read as instructions
    # hint: -5 xp The card for the cheering customer is fine. What does page() do with it next?
    # hint: -10 xp A string given to sub() as the replacement is a template, in which a
    # backslash starts an escape or refers to a group.
    # hint: -20 xp Pass a function, whose result is used as it is: SLOT.sub(lambda match: cards,
    # layout).
    return SLOT.sub(cards, layout)


def data_block(reviews):
    """The reviews in full, as JSON for the "read more" button to parse."""
    # BUG 4: a review can close the script element
    # hint: -5 xp Print data_block() for the review that mentions a tag. Where does the element
    # end?
    # hint: -10 xp The HTML parser finds the end of a script without knowing about JSON strings,
    # and does not decode entities there. JSON has its own way to spell any character.
    # hint: -20 xp Follow json.dumps(reviews) with .replace("<", "\\u003c").
    data = json.dumps(reviews)
    return f'<script type="application/json">{data}</script>'
