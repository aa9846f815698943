import re
from dataclasses import replace
from itertools import product

import pytest

from bot.engine.dice import Dice
from bot.engine.fights import Belt, History, Plan, Stake
from bot.engine.story import Narrator, Person, Pronouns, Tone, phrasebook
from bot.games.wrestling.booth import PHRASES, Booth, one, the
from bot.games.wrestling.builder import assemble
from bot.games.wrestling.cards import Move
from bot.games.wrestling.events import Fall
from bot.games.wrestling.game import GAME
from bot.games.wrestling.settings import Promotion
from bot.games.wrestling.sheet import Stratagem
from bot.games.wrestling.talent import STYLES
from tests.games.wrestling.fields import any_special, field
from tests.games.wrestling.ring import PRINTED_FILE, bout_of, built, card, ring, roll

BOOK = phrasebook(*PHRASES)


def story(bout, events, seed=0):
    return GAME.fights.tell(bout, [events], Dice(seed, "words"))[0]


def words(passages):
    return " ".join(line.text for passage in passages for line in passage)


def any_bout(seed):
    dice = Dice("bout", seed)
    kind = dice.pick(["singles", "singles", "tag", "cage", "no-dq"])

    def sheet():
        base = (
            GAME.builder.read_sheet(PRINTED_FILE)[1]
            if dice.chance(15)
            else assemble(GAME.builder.random(Promotion(), dice))
        )
        plot = dice.pick([None] * 5 + list(Stratagem))
        return base.model_copy(update={"push_level": dice.roll(5), "injuries": int(dice.chance(10)), "stratagem": plot})

    bout = bout_of(
        *(sheet() for _ in range(dice.pick([4, 6]) if kind == "tag" else 2)),
        kind=kind,
        team=dice.pick(["", "The Pair"]),
        settings={"stamina_rules": dice.chance(90)},
        minutes=dice.pick([None, None, 10]),
        stamina=dice.pick([(None, None)] * 5 + [(15, 5)]),
        title=dice.pick([None, Stake("World Title", Belt.WORLD, dice.pick([None, 0, 1]))]),
        history=History(last_winner=dice.pick([None, None, 0, 1])),
    )
    entrants = (
        replace(e, pronouns=dice.pick(list(Pronouns)), streak=dice.roll(7) - 4, manager=dice.pick(["", "", "Silk"]))
        for e in bout.entrants
    )
    return replace(bout, entrants=tuple(entrants))


def test_every_deck_is_heard_and_every_phrase_formats_with_the_facts_that_it_is_given(monkeypatch):
    facts, say = {}, Narrator.say

    def listen(narrator, keys, **given):
        for key in [keys] if isinstance(keys, str) else keys:
            facts[key] = {name: given[name] for name in facts.get(key, given) if name in given}
        return say(narrator, keys, **given)

    monkeypatch.setattr(Narrator, "say", listen)
    melee = card("into the turnbuckle", ratings={"disqualification": 12, "turnbuckle": "A"})
    brawl = card("out of the ring", pin="12(9)")
    rare = [bout_of(sheet, sheet) for sheet in (melee, brawl)] * 40
    rare += [bout_of(built(), built(), minutes=minutes, awarded=0) for minutes in (1, 120)]
    billings = [{"nickname": "Ace"}, {"hometown": "Leeds"}, {"nickname": "Ace", "hometown": "Leeds", "theme": "Go"}]
    known = [built().model_copy(update=b | {"alignment": a}) for b in billings for a in ("face", "heel", "neither")]
    rare += [bout_of(sheet, sheet) for sheet in known]
    rare += [bout_of(sheet, sheet, stamina=(30, 10)) for sheet in known] * 2
    hour = {"plan": Plan(finish="time limit"), "minutes": 60}
    rare += [field("battle-royal", [1] * 30, assemble({"style": style})) for style in STYLES]
    rare += [field("battle-royal", [1] * 3, card("SLAM (+1)", "arm drag - 1"), plan=Plan(0))] * 8
    rare += [field("ladder", [1] * 2, card("into the ropes"), **hour)]
    rare += [field("barbed-wire", [1] * 2, plan=Plan(finish="no contest"))]
    flyer, stubborn = card("deathjump"), card(guard="arm drag - 1")
    rare += [field("battle-royal", [1] * 30, flyer), field("battle-royal", [1] * 3, stubborn)]
    rare += [field(kind, [1] * 2, flyer, **hour) for kind in ("ladder", "barbed-wire")]
    rare += [field("ladder", [1] * 2, flyer, plan=Plan(0)), field("handicap", [1, 2], plan=Plan(0))]
    rare += [bout_of(built(), built(), awarded=0)] * 4
    for seed, bout in enumerate([*map(any_bout, range(500)), *map(any_special, range(300)), *rare]):
        events = GAME.fights.begin(bout, Dice(seed)).events
        passages = story(bout, events, seed)
        assert max(sum(len(line.text) for line in passage) for passage in passages) <= 1700
        assert all(GAME.fights.rolls(bout, events))
    assert set(facts) == set(BOOK)
    for (key, deck), pronouns in product(BOOK.items(), Pronouns):
        given = {
            name: Person("Vex", pronouns) if isinstance(fact, Person) else fact for name, fact in facts[key].items()
        }
        for phrase in deck:
            assert not set(say(Narrator({key: [phrase]}, Dice(0)), key, **given)) & set("{}[]|")


def test_an_ordinary_match_is_five_to_nine_passages_and_names_each_finisher_and_the_result():
    bout, told = bout_of(built(), assemble({"style": "giant"})), 0
    for seed in range(60):
        step = GAME.fights.begin(bout, Dice(seed))
        passages = story(bout, step.events, seed)
        loud = [line.text for passage in passages for line in passage if line.tone is Tone.LOUD]
        for seat, entrant in enumerate(bout.entrants):
            hit = sum(isinstance(e, Fall) and e.peril == "finisher" and e.by == seat for e in step.events)
            assert sum(entrant.sheet.finisher.name in text for text in loud) == hit
        assert step.outcome.winner is None or step.outcome.length in words(passages[-1:])
        if 10 <= step.outcome.turns <= 90:
            told += 1
            assert 5 <= len(passages) <= 9
    assert told > 30


@pytest.mark.parametrize(
    ("name", "passing", "definite"),
    [
        ("elbow drop", "an elbow drop", "the elbow drop"),
        ("European uppercut", "a European uppercut", "the European uppercut"),
        ("kiss", "a kiss", "the kiss"),
        ("mounted punches", "the mounted punches", "the mounted punches"),
        ("IRON CLAW", "the Iron Claw", "the Iron Claw"),
        ("DDT", "the DDT", "the DDT"),
        ("The End", "The End", "The End"),
    ],
)
def test_articles(name, passing, definite):
    assert (one(Move(name)), the(Move(name))) == (passing, definite)


def booth_of(first, second, **terms):
    bout = bout_of(built(), built(), **terms)
    people = zip(bout.entrants, ("Vex Arden", "Moth Kelly"), (first, second), strict=True)
    entrants = tuple(replace(entrant, name=name, pronouns=Pronouns(said)) for entrant, name, said in people)
    booth = Booth(replace(bout, entrants=entrants), Dice(0))
    booth.mentions.introduced = {0, 1}
    return booth


def spoken(booth, *phrases):
    booth.narrator.book = {phrase: [phrase] for phrase in phrases}
    for phrase in phrases:
        booth.say(phrase, 0, 1)
    return words([booth.passage()])


@pytest.mark.parametrize(
    ("pronouns", "phrases", "heard"),
    [
        ("she she", ["{a} climbs.", "{a} leaps.", "{a} lands."], "Arden climbs. She leaps. Arden lands."),
        ("they she", ["{a} climbs.", "{a} leaps."], "Arden climbs. Arden leaps."),
        ("she she", ["{a} and {b} circle.", "{a} leaps."], "Arden and Kelly circle. Arden leaps."),
        ("he he", ["{a} swings, but {b} ducks.", "{a} leaps."], "Arden swings, but Kelly ducks. Arden leaps."),
        ("she he", ["{a} trips {b}.", "{a} pins {b}."], "Arden trips Kelly. She pins him."),
        ("he he", ["{a} trips {b}.", "{a} pins {b}."], "Arden trips Kelly. He pins Kelly."),
        ("he they", ["{b} reels.", "{a} pins {b}."], "Kelly reels. Arden pins them."),
        ("she he", ["{b} reels.", "{a} dives, but {b} moves."], "Kelly reels. Arden dives, but Kelly moves."),
        ("she he", ["{b} reels.", "{a} slips: all {b} needs."], "Kelly reels. Arden slips: all Kelly needs."),
        ("he she", ["{a} shoves the referee.", "{a} falls."], "Arden shoves the referee. Arden falls."),
    ],
)
def test_a_repeated_name_becomes_a_pronoun_only_where_that_is_clear(pronouns, phrases, heard):
    assert spoken(booth_of(*pronouns.split()), *phrases) == heard


def test_a_name_is_given_in_full_once_and_a_title_match_has_a_champion():
    booth = booth_of("they", "they", title=Stake("Crown", Belt.WORLD, holder=0))
    booth.mentions.introduced.clear()
    assert spoken(booth, *["{a} waits."] * 5) == "Vex Arden waits. " + "Arden waits. " * 3 + "The champion waits."


def test_a_move_that_the_same_wrestler_has_landed_before_is_another():
    booth, suplex = booth_of("he", "she"), Move("suplex")
    assert [booth.passing(seat, suplex) for seat in (0, 1, 0)] == ["a suplex", "a suplex", "another suplex"]


def test_the_dice_list_and_the_swing_chart_follow_the_events():
    match = ring(card("CLAW (+2)"), card(push_level=3))
    match.dice = Dice(1)
    match.ring_bell()
    match.give(match.sides[0][0], 3)
    roll(match, 4, 1, 2, 6, 5)
    assert GAME.fights.rolls(match.bout, match.events)[1] == (
        "0:18 Wrestler 0 rolls 4 on level 3 offense: CLAW (+2). "
        "Wrestler 1 rolls 1+2 = 3 against a finisher target of 4, Save 6+5 = 11 made: escapes. "
        "Wrestler 1 loses 5 Stamina (15 left) and goes to 2 Fatigue."
    )
    chart = GAME.fights.picture(match.bout, match.events)
    assert [track.points for track in chart.tracks] == [((0, 1), (18, 1)), ((0, 1), (18, 0.317))]
    assert [(mark.track, mark.at, mark.label) for mark in chart.marks] == [(1, 18, "CLAW")]


def test_a_match_that_never_began_still_has_a_picture():
    assert len(GAME.fights.picture(bout_of(built(), built()), []).tracks) == 2


def test_no_line_gives_a_sex_to_those_whom_a_league_may_name():
    narrated = [line for deck in GAME.script.book(Promotion().world).values() for line in deck if "“" not in line]
    sexed = re.compile(r"(?i)\{(referee|announcer|colour_announcer)\}.*\b(he|him|his|she|her)\b")
    assert list(filter(sexed.search, narrated)) == []
