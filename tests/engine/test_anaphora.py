import pytest

from bot.engine.anaphora import Repeat
from bot.engine.story import Person, Pronouns


def repeat(phrase, before="Vex ducks.", pronouns=Pronouns.SHE):
    lead, rest = phrase.split("Vex")
    return Repeat(Person("Vex", pronouns), before, lead, rest.removeprefix("'s"), rest.startswith("'s"))


@pytest.mark.parametrize(
    ("again", "pronoun"),
    [
        (repeat("Vex swings."), "She"),
        (repeat("Vex's arm drops."), "Her"),
        (repeat("Vex and Kesh circle."), ""),
        (repeat("Vex swings.", before="Vex shoves the referee."), ""),
        (repeat("Vex swings.", pronouns=Pronouns.THEY), ""),
        (repeat("Vex's arm drops.", pronouns=Pronouns.THEY), "Their"),
    ],
)
def test_a_pronoun_opens_a_sentence_only_where_it_reads_right(again, pronoun):
    assert again.as_subject() == pronoun


def test_an_object_follows_a_verb_or_a_preposition():
    phrases = ("Kesh hits Vex.", "Kesh swings at Vex.", "Kesh grins as Vex falls.")
    assert [repeat(phrase).as_object() for phrase in phrases] == ["her", "her", ""]


def test_a_subject_carries_on_until_a_clause_brings_another():
    sentences = ("Vex ducks.", "Vex ducks, and Kesh slips.", "Kesh hits Vex.")
    assert [repeat("Vex swings.", before).carries_on for before in sentences] == [True, False, False]
