import re
from dataclasses import replace

import pytest

from bot.engine.dice import Dice
from bot.engine.fights import EDITION, Belt, Bout, Entrant, Kind, Stake
from bot.engine.story import Narrator, Person, Pronouns, Tone
from bot.games.duel import fight, legal, moves, rounds, story
from bot.games.duel.events import Ended, Moved
from bot.games.duel.game import GAME
from bot.games.duel.sheet import DuelSettings
from bot.games.duel.state import Action
from bot.games.duel.voice import house_post
from tests.games.duel.ring import Ring, beast


def test_the_opening_gives_the_toss_and_the_bonuses():
    ((opening,),) = Ring(beast(alpha=True), beast(age=2)).told()
    assert re.search("Ash.*toss|toss.*Ash", opening[1].text)
    assert [line.text for line in opening[2:]] == [
        "Against Briar, Ash has Alpha (+1 Damage, +1 Stamina) and Wisdom of Experience (+2 Dodge).",
        "Against Ash, Briar has Vigor of Youth (+2 Attack).",
    ]


def test_only_a_house_fighter_is_given_prose():
    ring = Ring(beast(), beast()).play("attack counter")
    ring.bout = replace(ring.bout, entrants=(ring.bout.entrants[0], replace(ring.bout.entrants[1], kind=Kind.HOUSE)))
    tones = [[line.tone for line in passage] for (passage,) in ring.told()[1:]]
    assert tones == [[Tone.PLAIN], [Tone.PROSE, Tone.PLAIN]]


@pytest.mark.parametrize("pronouns", Pronouns)
def test_every_phrase_formats(pronouns):
    names = ("n", "blow", "cost", "left", "one", "other", "all", "title", "best", "second", "form")
    words = dict.fromkeys(names, "x")
    for key, deck in story.BOOK.items():
        for phrase in deck:
            text = Narrator({key: [phrase]}, Dice()).say(key, a=Person("A", pronouns), b=Person("B"), **words)
            assert not re.search(r"[][{}|]", text), phrase
            assert text[-1] in ".!?”", phrase


def test_a_house_fighter_who_rests_unhurt_is_winded_and_not_fresh():
    ring = Ring(beast(), beast())
    book = {
        "any.winded": ["{a} pants."],
        "any.fresh": ["{a} is easy."],
        "any.rest": ["A rest."],
        "any.remarks": ["Hm."],
    }
    move = Moved(0, Action.REST, 1, 4, 4)
    assert house_post(ring.bout, move, [move], Narrator(book, Dice(1))).startswith("Ash pants. A rest.")


@pytest.mark.parametrize(("edition", "flawed"), [(1, True), (2, True), (EDITION, False)])
def test_only_old_matches_call_any_species_a_wolf_or_say_twice_that_a_blow_may_land(edition, flawed):
    book = GAME.script.book(DuelSettings().world, edition)
    for deck in ("free.dire", "wolf.dire", "wolf.natural"):
        assert any("wolf" in line for line in book[deck]) is flawed
    blows = (f"{blow} {threat}".lower() for blow in book["strike.attack"] for threat in book["strike.finishing"])
    assert any(line.count("if it lands") > 1 for line in blows) is flawed


def wild_duel(number):
    """Play any legal moves between house fighters, without the cost of finding defaults."""
    dice, settings = Dice("wild", number), DuelSettings(round_cap=(2, 12, 12)[number % 3])
    sides = dice.pick([[0, 1], [0, 1], [0, 1, 2], [0, 0, 1, 1]])
    sheets = [GAME.builder.review(GAME.builder.random(settings, dice), settings).sheet for _ in sides]
    names = dice.shuffled([house.name for house in GAME.builder.house])
    entrants = tuple(Entrant(*each, kind=Kind.HOUSE) for each in zip(names, sides, sheets, strict=False))
    bout, steps = Bout("team", entrants, settings), [[]]
    duel = rounds.toss(bout, dice, steps[0])
    while not rounds.over(bout, duel):
        plays = legal.plays(bout, duel)
        play = dice.weighted(plays, [{Action.FLEE: 1, Action.FEINT: 40}.get(each.action, 10) for each in plays])
        steps.append(
            [Moved(duel.seat, play.action, duel.foes(duel.seat)[0], duel.mover.stamina, duel.mover.full_stamina)]
        )
        moves.make(bout, duel, play._replace(pulled_to=dice.pick([None, 1])), steps[-1])
        assert all(0 < duel.fighters[seat].stamina <= duel.fighters[seat].full_stamina for seat in duel.active())
        assert all({blow.attacker, blow.target} <= set(duel.active()) for blow in duel.blows)
    assert isinstance(fight._step(bout, duel, steps[-1]).events[-1], Ended)
    return bout, steps


def test_every_deck_is_reached(monkeypatch):
    used = set()

    class Watched(dict):
        def __getitem__(self, key):
            used.add(key)
            return super().__getitem__(key)

    monkeypatch.setattr(type(GAME.script), "book", lambda *_: Watched(story.BOOK))
    for number in range(400):
        GAME.fights.tell(*wild_duel(number), Dice(number))
    Ring(beast(), beast()).play("call_for_help").join(0, beast()).play("recover").withdraw(1).told()
    Ring(beast(), beast(), title=Stake("Crown", Belt.WORLD)).told()
    assert used == set(story.BOOK)
