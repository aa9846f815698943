import pytest

from bot.engine.errors import Refusal
from bot.engine.names import find, fold, listed, tidy


@pytest.mark.parametrize(
    ("stored", "typed"),
    [("Ogre's Bane", "OGRE’S  bane"), ("Solène", "solene"), ("Bjørn", "BJORN"), ("Iron Jaw", " ironjaw\u200b")],
)
def test_names_match_whatever_their_case_accents_quotes_and_spacing(stored, typed):
    assert fold(stored) == fold(typed)


def test_names_in_other_scripts_stay_distinct():
    assert fold("がく") != fold("かく")


def test_a_name_becomes_one_trimmed_line():
    assert tidy("  Iron\n\u202eJaw ") == "Iron Jaw"


@pytest.mark.parametrize(("typed", "reason"), [(" \u200b\u3164", "visible"), ("x" * 41, "up to 40 characters")])
def test_blank_and_long_names_are_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        tidy(typed)


def test_a_near_miss_is_offered_the_name_it_resembles():
    with pytest.raises(Refusal, match="Did you mean Brakka"):
        find("Braka", {"Brakka": 1, "Solène": 2}, "fighter")


def test_lists_read_as_sentences():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


def test_an_ascii_name_folds_as_it_would_beside_an_accent():
    for name in map(chr, range(128)):
        assert fold(f"A{name}b") + "e" == fold(f"A{name}bé")
