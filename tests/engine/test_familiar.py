import pytest

from bot.engine.familiar import familiar
from bot.engine.fights import Bout, Entrant
from bot.engine.story import phrasebook


def called(*entrants, edition=None):
    return [person.name for person in familiar(Bout("any", entrants, None, edition=edition))]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ivan The Terrible", "Ivan"),
        ("Brakka, the Unbowed", "Brakka"),
        ("Ada Kelly", "Kelly"),
        ("Augustus Crowe III", "Crowe"),
        *((name, name) for name in ("Death From Above", "Mad Dog", "Taco Tuesday", "Jack Of Clubs", "Kill The King")),
    ],
)
def test_a_name_is_cut_only_where_that_is_safe(name, short):
    assert called(Entrant(name, 0, None)) == [short]


def test_a_match_of_the_first_edition_keeps_its_short_names():
    assert called(Entrant("Death From Above", 0, None), edition=1) == ["Above"]


def test_a_chosen_short_name_is_used_unless_it_would_be_taken_for_another_fighter():
    death = Entrant("Death From Above", 0, None, short="Death")
    assert called(death, Entrant("Hob", 1, None)) == ["Death", "Hob"]
    assert called(death, Entrant("Red Death", 1, None)) == ["Death From Above", "Red Death"]


def test_an_old_edition_keeps_the_decks_that_have_changed_and_shares_the_rest():
    today, first = (phrasebook("wrestling/action.toml", edition=edition) for edition in (2, 1))
    assert (len(today["cover.near"]), len(first["cover.near"]), first["cover.near-lawful"]) == (15, 7, [])
    assert first["cover.saved"] == today["cover.saved"]
