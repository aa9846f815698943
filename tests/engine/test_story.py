import pytest

from bot.engine.dice import Dice
from bot.engine.story import Narrator, Person, Pronouns, short_names


def test_verbs_agree_with_the_pronouns():
    phrase = "{a:They} swing{a:s} {a:their} axe and {a:are} done."
    assert phrase.format(a=Person("Vex", Pronouns.SHE)) == "She swings her axe and is done."
    assert phrase.format(a=Person("Vex", Pronouns.THEY)) == "They swing their axe and are done."


def test_no_phrase_comes_again_until_its_deck_is_spent():
    narrator = Narrator({"hit": list("abcde")}, Dice(1))
    assert sorted(narrator.say("hit") for _ in range(10)) == list("aabbccddee")


def test_a_name_is_never_read_as_a_phrase():
    narrator = Narrator({"hit": ["{a} [hits|hits]"]}, Dice(1))
    assert narrator.say("hit", a=Person("{b} [x|y]")) == "{b} [x|y] hits"


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Augustus Crowe III", "Vex the Bold"], ["Crowe", "Vex"]),
        (["Ada Kelly", "Moth Kelly"], ["Ada", "Moth"]),
        (["The Night Nurse", "Mr. Tuesday"], ["The Night Nurse", "Mr. Tuesday"]),
        (["Unit 9", "Piet van Loon"], ["Unit 9", "Piet van Loon"]),
        ([", III", "Al Bo"], [", III", "Al Bo"]),
        (["Kelly", "Moth Kelly"], ["Kelly", "Moth"]),
    ],
)
def test_a_short_name_belongs_to_one_fighter(names, short):
    assert short_names(names) == short
