from bot.engine.dice import Dice
from bot.engine.story import Narrator, Person, Pronouns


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
