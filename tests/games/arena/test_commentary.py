import re
from collections import Counter
from dataclasses import replace

import pytest

from bot.engine.dice import Dice
from bot.engine.fights import Belt, Entrant, History, Kind, Record, Stake
from bot.engine.story import Narrator, Pronouns, Tone, phrasebook
from bot.games.arena.game import GAME
from bot.games.arena.gear import GEAR
from bot.games.arena.sheet import Faction, Gladiator
from bot.games.arena.voice import PHRASES, Voice
from tests.bench.arena_balance import TEMPLATES, template_pairs
from tests.games.arena.support import NAMES, bout, fights

BOOK = phrasebook(*PHRASES)
HISTORIES = [
    History(),
    History(Record(1), 0),
    History(Record(0, 2), 1),
    History(Record(2, 1), 1),
    History(Record(1, 1)),
]


def story(match, step, seed=0):
    return GAME.fights.tell(match, [step.events], Dice("words", seed))[0]


def texts(match, count=20):
    told = (story(match, step, seed) for seed, step in enumerate(fights(match, count)))
    return [" ".join(line.text for passage in passages for line in passage) for passages in told]


def anyone(dice, seat, side):
    changes = {
        "weapon": dice.pick(list(GEAR["weapon"])),
        "armour": dice.pick(list(GEAR["armour"])[:4]),
        "faction": dice.pick(list(Faction)[:3]),
        "fans": dice.pick([0, 50]),
        "experience": dice.pick([0, 400]),
        "wounds_lost": dice.pick([0, 0, 0, 8]),
        "fatigue_lost": dice.pick([0, 0, 0, 20]),
    }
    return Entrant(
        NAMES[seat].ljust(dice.pick([0, 40]), "x"),
        side,
        dice.pick(list(TEMPLATES.values())).model_copy(update=changes),
        dice.pick(list(Pronouns)),
        record=dice.pick([Record(), Record(5, 4)]),
        streak=dice.pick([0, 0, 0, 3, -3]),
        team=dice.pick(["", "The Anvils"]),
        belt=dice.pick([None, None, None, Belt.WORLD]),
    )


def any_bout(dice):
    kind = dice.pick([kind for kind in GAME.fights.types if not kind.free_for_all])
    return bout(
        *[anyone(dice, seat, 2 * seat // kind.most) for seat in range(kind.most)],
        kind=kind.key,
        minutes=dice.roll(2),
        history=dice.pick(HISTORIES),
        title=dice.pick([None, Stake("Iron Crown", Belt.WORLD, dice.pick([None, 0, 1]))]),
        exhibition=dice.chance(10),
        awarded=0 if dice.chance(2) else None,
    )


def test_every_phrase_is_reachable_and_formats_with_the_facts_that_it_gets(monkeypatch):
    dealt, say = Counter(), Narrator.say

    def say_and_try_the_rest(narrator, keys, **facts):
        for key in [keys] if isinstance(keys, str) else keys:
            dealt[key] += 1
            for phrase in BOOK[key] if dealt[key] <= 5 else ():
                assert not re.search(r"  | ['.,]", phrase.format(**facts))
        return say(narrator, keys, **facts)

    monkeypatch.setattr(Narrator, "say", say_and_try_the_rest)
    for seed in range(1500):
        dice = Dice("any", seed)
        match = any_bout(dice)
        for passage in story(match, GAME.fights.begin(match, dice), seed):
            assert 0 < sum(len(line.text) for line in passage) <= 1500
            assert not any(re.search(r"[{}\[\]|]", line.text) for line in passage)
    assert set(BOOK) - set(dealt) == set(phrasebook("arena/melee.toml"))


def test_a_fight_is_five_to_nine_passages_and_seldom_repeats_a_sentence():
    repeats = sentences = 0
    for seed, pair in enumerate(template_pairs() * 2):
        match = bout(*pair, kind="first-blood" if seed % 7 == 0 else "normal")
        passages = story(match, GAME.fights.begin(match, Dice(seed)), seed)
        assert 5 <= len(passages) <= 9
        said = [each for p in passages for line in p if line.tone is not Tone.SMALL for each in line.text.split(". ")]
        repeats += len(said) - len(set(said))
        sentences += len(said)
    assert repeats / sentences < 0.005


def test_every_special_move_is_called_by_name():
    showy = Gladiator(weaponskill=(5, 5, 5, 5, 80), offensive_move="Moon {a} [x|y]", defensive_move="Nope")
    match = bout(showy, showy)
    for step, text in zip(fights(match, 20), texts(match), strict=True):
        results = Counter(event.result for event in step.events if event.kind == "exchange")
        assert (text.count("MOON {A} [X|Y]!"), text.count("NOPE!")) == (results["special"], results["counter"])


def test_the_story_uses_the_fighters_own_pronouns_and_weapons():
    spear = Gladiator(weapon="Spear")
    told = " ".join(texts(bout(Entrant("Vex", 0, spear, Pronouns.IT), Entrant("Hob", 1, spear, Pronouns.IT))))
    assert "its spear" in told
    assert not re.search(r"\b(she|her|him|their spear|sword|axe|club|(a|its|the) flail)\b", told)


def test_a_beast_never_yields_with_words_or_holds_a_weapon():
    wolf = next(each for each in GAME.builder.house if each.name == "Grey Wolf")
    told = " ".join(texts(bout(TEMPLATES["Bruiser"], Entrant(wolf.name, 1, wolf.sheet, wolf.pronouns, Kind.BEAST)), 60))
    assert "bolts for the hatch" in told
    assert not re.search(r"It yields|(down|lifts?|raps) its teeth", told)


def test_the_title_and_a_broken_streak_follow_the_result():
    champion = Entrant("Hob", 1, Gladiator(wounds_lost=10, fatigue_lost=29), record=Record(7), streak=7)
    match = bout(TEMPLATES["Bruiser"], champion, title=Stake("Iron Crown", Belt.WORLD, holder=1))
    step = next(step for step in fights(match, 5) if step.outcome.winner == 0)
    meaning = story(match, step)[-1][1].text
    assert re.search(r"the Iron Crown( passes to|:) Vex!", meaning)
    assert "seven" in meaning
    assert "Iron Crown" not in str(story(replace(match, exhibition=True), step))


@pytest.mark.parametrize(
    ("pronouns", "phrases", "flowing"),
    [
        ("she", ["Hob hits Vex.", "Vex reels."], "Hob hits Vex. She reels."),
        ("he", ["Hob hits Vex.", "Vex reels."], "Hob hits Vex. Vex reels."),
        ("he", ["Vex ducks.", "Vex's club lands."], "Vex ducks. His club lands."),
        ("he", ["Vex swings, and Hob ducks.", "Vex reels."], "Vex swings, and Hob ducks. Vex reels."),
        ("they", ["Hob hits Vex.", "Vex's guard drops."], "Hob hits Vex. Vex's guard drops."),
        ("they", ["Vex ducks.", "Vex swings."], "Vex ducks. Vex swings."),
    ],
)
def test_a_name_just_heard_becomes_a_pronoun_where_that_is_clear(pronouns, phrases, flowing):
    match = bout(Entrant("Vex", 0, Gladiator(), Pronouns(pronouns)), Entrant("Hob", 1, Gladiator(), Pronouns.HE))
    assert Voice(match, Dice(1)).flowing(phrases) == flowing


@pytest.mark.parametrize(
    ("name", "kind", "familiar"),
    [
        ("Odile Ashgrove", Kind.HOUSE, "Ashgrove"),
        ("Grey Wolf", Kind.BEAST, "the wolf"),
        ("Ada Finch", Kind.PLAYER, "Ada"),
        ("The Red Widow", Kind.PLAYER, "The Red Widow"),
        ("Vex the Bold", Kind.PLAYER, "Vex"),
    ],
)
def test_after_the_entrances_a_name_is_cut_to_a_part_that_nobody_shares(name, kind, familiar):
    voice = Voice(bout(Entrant(name, 0, Gladiator(), kind=kind), Entrant("Gallows Finch", 1, Gladiator())), Dice(1))
    voice.get_familiar()
    assert voice.people[0].name == familiar


def test_a_result_that_was_never_fought_has_no_story():
    assert GAME.fights.tell(bout(), [[]], Dice(1)) == [[]]
