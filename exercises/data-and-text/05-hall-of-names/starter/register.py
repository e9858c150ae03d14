"""The city archive's register of citizens, and the labels for their drawers."""

import unicodedata


class Register:
    def __init__(self):
        self.cards = {}

    def add(self, name, drawer):
        """File a card, with the name in the archive's standard form, NFC."""
        name = unicodedata.normalize("NFC", name)
        self.cards.setdefault(search_key(name), []).append((name, drawer))

    def find(self, name):
        """The (name, drawer) of every card for this name, the oldest first."""
        return list(self.cards.get(search_key(name), []))


def search_key(name):
    """Equal for names that differ only in case, in spacing, or in how they were typed."""
    # BUG 1: names are normalized when filed, but not when looked up
    # hint: -5 xp Print ascii() of the key that add() files under, and of the one find() asks for.
    # hint: -15 xp "é" can be one code point or two. add() settles on one form before making
    # its key, and find() does not.
    # hint: -25 xp Call unicodedata.normalize("NFD", name) in search_key(), which both go through.
    words = name.split()

    # BUG 2: lower() does not remove every difference of case
    # hint: -5 xp Compare the keys of "Strauß" and of "Strauß".upper().
    # hint: -15 xp The capital of "ß" is "SS", which lower() turns into "ss". It leaves "ß"
    # alone, since that is lower case already.
    # hint: -25 xp Use casefold(), which is made for comparing.
    return " ".join(words).lower()


def letters(name):
    """The name in pieces: each character with the marks after it, like accents or vowel signs."""
    pieces = []
    for character in name:
        # BUG 3: only some marks are recognized
        # hint: -5 xp Print letters("सीता"), then what unicodedata says of each character.
        # hint: -15 xp combining() gives a class used for putting marks in order. Many marks
        # are never reordered, and have class 0 just as letters do.
        # hint: -25 xp A mark is a character whose unicodedata.category() starts with "M".
        if pieces and unicodedata.combining(character):
            pieces[-1] += character
        else:
            pieces.append(character)
    return pieces


def initials(name):
    """The first letter of each word, for the spine of a folder."""
    return "".join(letters(word)[0] + "." for word in name.split())


def label(name, room):
    """As many of the name's first letters as fit the label press, which holds room bytes."""
    kept = ""
    for letter in letters(name):
        # BUG 4: the label is measured in code points
        # hint: -5 xp How many bytes does the press receive for label("Søren", 4)?
        # hint: -15 xp len() of a str counts code points. In UTF-8 each takes one to four bytes.
        # hint: -25 xp Measure len((kept + letter).encode()).
        if len(kept + letter) > room:
            break
        kept += letter
    return kept.encode()
