import re

from bot.engine.dice import Dice
from bot.engine.simulation import play_out
from bot.engine.story import Narrator, Tone, phrasebook
from bot.games.schools import events as e
from bot.games.schools.game import GAME
from bot.games.schools.ground import Ground, Material, camp
from bot.games.schools.sheet import beast
from tests.games.schools.ring import any_fighter, any_raid, bout_of, random_sheets, sheet

BOOK = phrasebook("schools/phrases.toml")
SWORD = sheet("Longsword")
BLOW = e.Attacked(0, 1, "Longsword", "blow", "", 12, (3, 3, 3), "hit", (4, 5), 9, 9)


def played(bout, seed="seed"):
    return bout, [step.events for step in play_out(GAME, bout, seed)]


def staged_story(bout, *events):
    return bout, [GAME.fights.begin(bout, Dice()).events, events]


def crit(injury, how):
    return BLOW, e.Injured(1, 0, 1, injury), e.Left(1, how, 0)


def words(bout, steps):
    return " ".join(line.text for step in GAME.fights.tell(bout, steps, Dice()) for passage in step for line in passage)


def stories():
    for seed in range(150):
        dice = Dice("story", seed)
        kind = ("duel", "arena", "clash")[seed % 3]
        yield played(bout_of(*[any_fighter(dice) for _ in range(2 if seed % 4 else 6)], kind=kind), seed)
    yield from (played(any_raid(seed)) for seed in range(12))
    yield played(bout_of(sheet("Longbow"), SWORD, ground=Ground(radius=9, raised=((-7, -1),)), start_distance=18))
    real = bout_of(SWORD, SWORD, kind="arena")
    for injury, how in [
        ("arm", e.Exit.MAIMED),
        ("leg", e.Exit.MAIMED),
        ("head", e.Exit.KILLED),
        ("crushed", e.Exit.KILLED),
    ]:
        yield staged_story(real, *crit(injury, how))
    yield staged_story(bout_of(SWORD, SWORD, kind="arena", death="ask"), *crit("head", e.Exit.KILLED))
    yield staged_story(bout_of(SWORD, beast("Wolf"), kind="arena"), *crit("leg", e.Exit.MAIMED))
    yield staged_story(real, e.Left(0, e.Exit.WITHDRAWN), e.Left(1, e.Exit.KNOCKED_OUT), e.Ended(None, "forfeit"))
    yield staged_story(real, e.TurnBegan(40, [0, 1]), e.Ended(None, "decision"))
    yield staged_story(real, e.Ended(None, "nightfall"))
    yield staged_story(real, e.Attacked(0, 1, "Mace", "throw", "", 9, (6, 6, 6), "break"), e.Fumbled(0, "Mace", True))
    raid = bout_of(SWORD, SWORD, kind="raid", ground=camp([Material.WOOD] * 6, {"bowyer": Material.WOOD}))
    yield staged_story(
        raid, e.Battered(0, 1, (3,), 3, 0), e.Did(1, "tumble"), e.Battered(0, 7, (3,), 3, 0), e.Ended(1, "nightfall")
    )


def test_every_deck_is_reached_and_every_phrase_formats(monkeypatch):
    dealt, say = {}, Narrator.say

    def recording(self, deck, **facts):
        dealt[deck] = facts
        return say(self, deck, **facts)

    monkeypatch.setattr(Narrator, "say", recording)
    for bout, steps in stories():
        assert not re.search(r"[\[\]{}|]|  ", words(bout, steps))
    assert set(dealt) == set(BOOK)
    for deck, facts in dealt.items():
        assert all(phrase.format(**facts)[-1] in ".!" for phrase in BOOK[deck])


def test_nobody_loses_a_head_in_practice():
    assert "trainer" in words(*staged_story(bout_of(SWORD, SWORD), *crit("head", e.Exit.KILLED))).split(". ")[-1]


def test_a_melee_is_told_in_a_few_short_posts_that_name_everyone_who_goes_out():
    bout, steps = played(bout_of(*random_sheets(24, 0), kind="arena"))
    for events, passages in zip(steps, GAME.fights.tell(bout, steps, Dice()), strict=True):
        assert 1 <= len(passages) <= 3
        assert all(sum(len(line.text) for line in passage) <= 1500 for passage in passages)
        loud = " ".join(line.text for passage in passages for line in passage if line.tone is Tone.LOUD)
        assert all(bout.entrants[event.seat].name in loud for event in events if isinstance(event, e.Left))
