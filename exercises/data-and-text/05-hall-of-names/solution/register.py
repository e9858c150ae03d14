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
    words = unicodedata.normalize("NFD", name).split()

    return " ".join(words).casefold()


def letters(name):
    """The name in pieces: each character with the marks after it, like accents or vowel signs."""
    pieces = []
    for character in name:
        if pieces and unicodedata.category(character).startswith("M"):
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
        if len((kept + letter).encode()) > room:
            break
        kept += letter
    return kept.encode()
