import register
from register import Register, label, letters

STARTS = ["B", "Br", "D", "Gr", "K", "L", "M", "N", "R", "T", "V"]
ENDS = ["la", "len", "lo", "mar", "na", "ne", "ra", "ron"]
# Each as one code point, and as a letter and its marks.
ACCENTED = [
    ("\u00e1", "a\u0301"),
    ("\u00e5", "a\u030a"),
    ("\u00e8", "e\u0300"),
    ("\u00ee", "i\u0302"),
    ("\u00f5", "o\u0303"),
    ("\u00fc", "u\u0308"),
    ("\u0159", "r\u030c"),
    ("\u1ec7", "e\u0323\u0302"),
    ("\u03ac", "\u03b1\u0301"),
    ("\u0439", "\u0438\u0306"),
    ("\u304c", "\u304b\u3099"),
]
# For each of these, lower() does not lead back from the capitals to the small letter.
CAPITALS = [
    ("ß", "SS"),
    ("\ufb00", "FF"),
    ("\ufb01", "FI"),
    ("\ufb02", "FL"),
    ("\ufb06", "ST"),
    ("\u017f", "S"),
    ("\u03c2", "\u03a3"),
    ("ß" * 3, "SS" * 3),
]
# The consonants and vowel signs of Devanagari, Bengali, Tamil and Thai, then rarer marks.
SCRIPTS = [
    ("कगतनमरलस", "\u093e\u093f\u0940\u0941\u0947"),
    ("কগতনমরলস", "\u09be\u09bf\u09c0\u09c1"),
    ("கதநமரலவ", "\u0bbe\u0bbf\u0bc0\u0bc1"),
    ("กดนมรลส", "\u0e34\u0e35\u0e36"),
    ("កគតនម", "\u17b6\u17b7\u17b8"),
    ("ABC", "\u20dd\u20de\u20df"),
]


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_a_card_is_found_under_either_spelling_of_an_accent(rng):
    for joined, apart in rng.sample(ACCENTED, len(ACCENTED)):
        start, end, drawer = rng.choice(STARTS), rng.choice(ENDS), rng.randint(1, 999)
        name, typed = start + joined + end, start + apart + end
        for filed, asked in (name, typed), (typed, name):
            archive = Register()
            archive.add(filed, drawer)
            assert archive.find(asked) == [(name, drawer)], f"filed {filed!a}, asked for {asked!a}"


def test_a_name_in_capitals_has_the_same_search_key(rng):
    if not hasattr(register, "search_key"):
        return
    for small, capitals in CAPITALS:
        start, end = rng.choice(STARTS) + rng.choice("aeiou"), rng.choice(ENDS)
        name, asked = start + small + end, start.upper() + capitals + end.upper()
        expected = register.search_key(name)
        assert register.search_key(asked) == expected, "the keys should be equal"


def test_a_card_is_found_under_its_name_in_capitals(rng):
    for small, capitals in CAPITALS:
        start, end = rng.choice(STARTS) + rng.choice("aeiou"), rng.choice(ENDS)
        archive, name, drawer = Register(), start + small + end, rng.randint(1, 999)
        archive.add(name, drawer)
        assert archive.find(start.upper() + capitals + end.upper()) == [(name, drawer)]


def test_a_letter_keeps_its_vowel_sign_in_any_script(rng):
    for consonants, signs in SCRIPTS:
        pieces = [rng.choice(consonants) + sign for sign in rng.sample(signs, 3)]
        assert letters("".join(pieces)) == pieces
    pieces = [rng.choice(consonants) + signs for consonants, signs in SCRIPTS * 4]
    assert letters("".join(pieces)) == pieces


def test_a_label_holds_as_many_letters_as_fit_in_its_bytes(rng):
    for wide, count in [
        ("æðøþłđ", 1),
        ("бгджлф", 3),
        ("山川林海田石", 2),
        ("𠮷𠮟𩸽", 2),
        ("aø林𠮷", 40),
    ]:
        kept = rng.choice(STARTS) + "".join(rng.choices(wide, k=count))
        following = rng.choice(wide)
        name, fits = kept + following + rng.choice(ENDS), kept.encode()
        assert label(name, len(fits)) == fits
        assert label(name, len(fits + following.encode()) - 1) == fits
