"""The words before the bell and after the fall."""

from collections.abc import Iterable, Iterator

from bot.engine import own_words
from bot.engine.fights import Kind, Stake
from bot.engine.story import Line, Tone
from bot.games.arena import lore
from bot.games.arena.exchange import at_the_bell
from bot.games.arena.fame import mixes_factions
from bot.games.arena.fight import TYPES, minutes
from bot.games.arena.replay import Replay
from bot.games.arena.script import SCRIPT
from bot.games.arena.sheet import ArenaBout, Faction, Style
from bot.games.arena.voice import Voice, in_words, times

STREAK = 3
STAR = 40  # Fan-Factor
UPSET = 3  # levels


def _leads(bout: ArenaBout, side: int = 0) -> tuple[int, int]:
    return bout.seats(side)[0], bout.foes(side)[0]


def _title(name: str) -> str:
    return name if name.lower().startswith("the ") else f"the {name}"


def said_by(speaker: str, words: str) -> Line:
    """Make an aside of some words, in an announcer's voice if the league has one."""
    return Line(f"{speaker}: “{words}”" if speaker else words, Tone.ASIDE)


def billing(voice: Voice) -> list[Line]:
    """Announce the type of fight and what is at stake."""
    bout = voice.bout
    a, b = _leads(bout)
    beasts = any(voice.is_beast(seat) for seat in range(len(bout.entrants)))
    limit = f"{in_words(minutes(bout))} minute{'s' if minutes(bout) != 1 else ''}"
    deck = "beast" if beasts and bout.type == "normal" else bout.type
    kind = SCRIPT.called(next(each.label for each in TYPES if each.key == bout.type), bout.settings.world)
    terms = {"limit": limit, "type": kind[:1].upper() + kind[1:]}
    words = [voice.say("billing.scene", a, b), voice.say(f"billing.{deck}", a, b, **terms)]
    if bout.exhibition:
        words.append(voice.say("billing.exhibition", a, b))
    elif stake := bout.title:
        deck = "vacant" if stake.holder is None else "defence"
        holder = bout.side_name(stake.holder or 0)
        words.append(voice.say(f"billing.{deck}", a, b, title=_title(stake.name), holder=holder))
        words += lore.of_the_title(voice)
    return [said_by(bout.settings.announcer, " ".join(words))]


def _talking_points(bout: ArenaBout, seat: int) -> tuple[list[str], list[str]]:
    """Return what is news about a gladiator, and what merely is so."""
    entrant = bout.entrants[seat]
    sheet, player = entrant.sheet, entrant.kind is Kind.PLAYER
    news = {
        "hurt": sheet.wounds_lost >= 3,
        "weary": at_the_bell(sheet).fatigue <= sheet.fatigue - 10,
        "debut": player and not entrant.record.fights and not sheet.experience,
        "streak": entrant.streak >= STREAK,
        "slump": entrant.streak <= -STREAK,
        "champion": entrant.belt is not None and not bout.title,
    }
    colour = {
        "star": sheet.fans >= STAR,
        "faction": sheet.faction is not Faction.NEWBIES,
        "aggressive": sheet.style is Style.AGGRESSIVE,
        "defensive": sheet.style is Style.DEFENSIVE,
        "strong": sheet.strength >= 16,
        "tough": sheet.endurance >= 16,
        "quick": sheet.tactics >= 16,
        "stubborn": sheet.willpower >= 14,
        "record": entrant.record.fights >= 4,
        "gossip": True,
    }
    return [key for key, true in news.items() if true], [key for key, true in colour.items() if true]


def _entrance(voice: Voice, seat: int) -> str:
    bout, entrant = voice.bout, voice.bout.entrants[seat]
    if voice.is_beast(seat):
        return voice.say("entrance.beast", seat, seat)
    decks = ["entrance.any", "entrance.armoured" if voice.is_armoured(seat) else "entrance.bare"]
    news, colour = _talking_points(bout, seat)
    facts = {
        "count": in_words(abs(entrant.streak)),
        "faction": entrant.sheet.faction.called(bout.settings),
        "record": entrant.record,
    }
    about = [f"about.{point}" for point in news or colour]
    return f"{own_words.entrance(entrant) or voice.say(decks, seat, seat)} {voice.say(about, seat, seat, **facts)}"


def entrance(voice: Voice, side: int) -> list[Line]:
    """Bring one side in."""
    bout, seats = voice.bout, voice.bout.seats(side)
    if len(seats) == 1 or (voice.is_beast(seats[0]) and not bout.told_before(4)):
        return [Line(" ".join(_entrance(voice, seat) for seat in seats))]
    team = bout.entrants[seats[0]].team
    deck = "mixed" if mixes_factions(bout, side) else "named" if team else "scratch"
    partners = [Line(own) for seat in seats[1:] if (own := own_words.entrance(bout.entrants[seat]))]
    return [Line(f"{voice.say(f'team.{deck}', *seats, team=team)} {_entrance(voice, seats[0])}"), *partners]


def rivalry(voice: Voice) -> list[Line]:
    """Recall what lies between the two who start: earlier fights, or else their factions."""
    bout, record = voice.bout, voice.bout.history.record
    a, b = _leads(bout)
    factions = [bout.entrants[seat].sheet.faction for seat in (a, b)]
    if recalled := lore.talking_point(voice):
        words = recalled
    elif record.fights == 1 and bout.history.last_winner is not None:
        words = voice.say("history.rematch", *_leads(bout, bout.history.last_winner))
    elif record.wins != record.losses:
        high, low = max(record.wins, record.losses), min(record.wins, record.losses)
        leads = _leads(bout, int(record.losses > record.wins))
        deck = "history.leads" if low or record.draws else "history.owns"
        words = voice.say(
            deck, *leads, score=f"{high}–{low}", count=in_words(record.fights), times=times(record.fights)
        )
    elif record.fights:
        words = voice.say("history.level", a, b)
    elif Faction.NEWBIES not in factions:
        ours, theirs = (faction.called(bout.settings) for faction in factions)
        words = voice.say("history.kin" if ours == theirs else "history.feud", a, b, ours=ours, theirs=theirs)
    else:
        return []
    return [said_by(bout.settings.colour_announcer, words)]


def _on_their_feet(replay: Replay, seats: Iterable[int]) -> list[int]:
    return [seat for seat in seats if replay.left[seat].wounds > 0 and replay.left[seat].fatigue > 0]


def _manner(voice: Voice, replay: Replay, a: int, b: int, *, comeback: bool) -> str:
    winner, loser = voice.bout.entrants[a], voice.bout.entrants[b]
    old, team = voice.bout.told_before(4), voice.bout.seats(winner.side)
    grave = any(left.wounds <= 0 for left in replay.left)
    festive = not grave and not voice.is_beast(a) and _on_their_feet(replay, team) == list(team)
    manners = {
        "team": len(voice.bout.entrants) > 2 and (old or festive),
        "beast": voice.is_beast(a),
        "sombre": replay.left[b].wounds <= 0 if old else grave,
        "comeback": comeback,
        "hunter": voice.is_beast(b),
        "upset": loser.sheet.level - winner.sheet.level >= UPSET,
        "narrow": replay.health(a) <= 0.2,
        "unmarked": not replay.lost(a).wounds and voice.bout.type != "first-blood",
    }
    return next((manner for manner, true in manners.items() if true), "plain")


def crowning(voice: Voice, stake: Stake, a: int, b: int) -> str:
    """Say what the win of `a` does to a title. Unless it was held by a third, `b` is whom they beat."""
    side = voice.bout.entrants[a].side
    deck = "claimed" if stake.holder is None else "retained" if stake.holder == side else "taken"
    loser = b if stake.holder is None or stake.holder == side else voice.bout.seats(stake.holder)[0]
    return voice.say(f"after.{deck}", a, loser, title=_title(stake.name), team=voice.bout.side_name(side))


def _consequences(voice: Voice, side: int) -> Iterator[str]:
    bout = voice.bout
    a, b = _leads(bout, side)
    winner, loser = bout.entrants[a], bout.entrants[b]
    if stake := bout.title:
        yield crowning(voice, stake, a, b)
        yield from lore.of_the_fallen_reign(voice, side)
    if any(entrant.kind is Kind.BEAST for entrant in bout.entrants) and not bout.told_before(2):
        return  # it goes on nobody's record
    if bout.history_of(side, loser.side).last_winner == loser.side:
        yield voice.say("after.revenge", a, b)
    if loser.streak >= STREAK:
        yield voice.say("after.snapped", a, b, count=in_words(loser.streak))
    if winner.kind is Kind.PLAYER:
        if not winner.record.wins:
            yield voice.say("after.first_win", a, b)
        elif winner.streak + 1 >= STREAK:
            yield voice.say("after.streak", a, b, count=in_words(winner.streak + 1))
        elif winner.streak <= -STREAK:
            yield voice.say("after.drought", a, b, count=in_words(-winner.streak))


def ruling(voice: Voice, side: int) -> list[Line]:
    """Give the fight to a side that did not win it on the sand."""
    return [Line(voice.say("jury.overruled", *_leads(voice.bout, side), team=voice.bout.side_name(side)), Tone.LOUD)]


def aftermath(
    voice: Voice, replay: Replay, a: int, b: int, *, drawn: bool, comeback: bool, cruel: bool = False
) -> list[Line]:
    """Say how `a` won against `b`, what it means, and what the crowd made of it. A `cruel` win refused a surrender."""
    bout, side = voice.bout, voice.bout.entrants[a].side
    manner = "draw" if drawn else _manner(voice, replay, a, b, comeback=comeback)
    lines = [Line(voice.say("refusal.victor" if cruel else f"victory.{manner}", a, b, team=bout.side_name(side)))]
    if not drawn:
        living = [seat for seat in bout.seats(side) if replay.left[seat].wounds > 0]
        lines += own_words.victory(bout, living if bout.told_before(4) else _on_their_feet(replay, living))
    if not drawn and not bout.exhibition and (meaning := list(_consequences(voice, side))[:2]):
        lines.append(Line(voice.flowing(meaning), Tone.LOUD if bout.title else Tone.PLAIN))
    hushed = any(left.wounds <= 0 for left in replay.left)
    mood = "hushed" if hushed else replay.mood.name.lower()
    farewell = voice.say("refusal.farewell" if cruel else f"farewell.{mood}", a, b)
    lines.append(said_by(bout.settings.colour_announcer, farewell))
    return lines
