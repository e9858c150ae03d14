import pytest
from register import Register, initials, label, letters


def register_of(*names):
    """A register with these names in drawers 1, 2 and so on."""
    register = Register()
    for drawer, name in enumerate(names, 1):
        register.add(name, drawer)
    return register


@pytest.mark.parametrize("filed", ["Ren\u00e9e", "Rene\u0301e"], ids=["desk", "scanner"])
@pytest.mark.parametrize("asked", ["Ren\u00e9e", "Rene\u0301e"], ids=["desk", "scanner"])
def test_a_name_is_found_however_it_was_typed(filed, asked):
    assert register_of(filed).find(asked) == [("Ren\u00e9e", 1)]


@pytest.mark.parametrize("name", ["Strauß", "Gri\ufb03n"])
def test_a_name_is_found_from_a_form_filled_in_capitals(name):
    assert register_of(name).find(name.upper()) == [(name, 1)]


def test_an_accent_makes_a_different_name():
    assert register_of("Peña", "Pena").find("Pena") == [("Pena", 2)]


def test_namesakes_are_all_found_whatever_the_spacing():
    register = register_of("Ada Limpet", "Adal Impet", "ADA LIMPET")
    assert register.find(" ada  limpet ") == [("Ada Limpet", 1), ("ADA LIMPET", 3)]


def test_a_stranger_has_no_cards():
    assert register_of("Ada Limpet").find("Nemo") == []


def test_a_visitor_cannot_carry_off_the_cards():
    register = register_of("Ada")
    register.find("Ada").clear()
    assert register.find("Ada") == [("Ada", 1)]


def test_initials_keep_their_vowel_signs():
    assert initials("सीता कुमारी") == "सी.कु."


def test_initials_keep_their_accents():
    assert initials("E\u0301mile Brill") == "E\u0301.B."


def test_a_letter_may_have_several_marks_and_a_mark_no_letter():
    assert letters("Le\u0323\u0302-A") == ["L", "e\u0323\u0302", "-", "A"]
    assert letters("\u0301a") == ["\u0301", "a"]


@pytest.mark.parametrize(
    ("name", "room", "kept"), [("Søren", 4, "Sør"), ("Søren", 2, "S"), ("林小海", 7, "林小")]
)
def test_a_label_fits_the_press(name, room, kept):
    assert label(name, room) == kept.encode()


def test_a_label_never_parts_a_letter_from_its_accent():
    assert label("Rene\u0301e", 4) == b"Ren"


def test_a_label_uses_all_the_room_that_it_needs():
    assert label("Limpet", 4) == b"Limp"
    assert label("Limpet", 20) == b"Limpet"
