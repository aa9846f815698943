"""What comes before the first move and after the last."""

from collections.abc import Sequence

from bot.engine import own_words
from bot.engine.angles import in_words
from bot.engine.figures import clock
from bot.engine.names import listed
from bot.engine.story import Line, Tone
from bot.games.wrestling import crowd, identity, interference, lore, push
from bot.games.wrestling import events as ev
from bot.games.wrestling.booth import Booth, the
from bot.games.wrestling.sheet import Stratagem, WrestlingBout

STREAK = 3
MOST_ENTRANCES, FEATURED = 6, 3  # in a larger field, only this many come out alone
MOST_PLOTS = 4  # that are told
NUMBERS = ("one", "two", "three", "four")


def manager_of(bout: WrestlingBout, seat: int) -> str:
    """Name the manager in a seat's corner."""
    side = [bout.entrants[each] for each in bout.seats(bout.entrants[seat].side)]
    house = ("Colonel Biscuit", "Madame Zero")[side[0].side % 2]
    return next((entrant.manager for entrant in side if entrant.manager), house)


def introduce(booth: Booth) -> None:
    """Bill the match, bring everyone out, and let the announcers set the scene."""
    bout = booth.bout
    booth.lines.append(Line(_heading(booth), Tone.HEADING))
    sizes = sorted(len(bout.seats(side)) for side in bout.sides)
    billing = "eight" if bout.type == "tag" and sizes == [4, 4] else bout.type
    booth.say(f"billing.{billing}", count=len(sizes), few=NUMBERS[sizes[0] - 1], many=NUMBERS[sizes[-1] - 1])
    if bout.minutes:
        booth.say("billing.limit", minutes=bout.minutes)
    if bout.title:
        name = bout.title.name
        booth.say("billing.title", title=name if name.lower().startswith("the ") else f"the {name}")
    # The champion comes out last.
    holder, crowded = bout.title.holder if bout.title else None, len(sizes) > MOST_ENTRANCES
    order = sorted(bout.sides, key=lambda side: (side == holder, _stature(bout, side) if crowded else 0))
    if crowded:
        booth.pause()
        booth.say("royal.roll-call", members=listed(bout.side_name(side) for side in sorted(order[:-FEATURED])))
    for side in order[-FEATURED:] if crowded else order:
        booth.pause()
        _entrance(booth, side)
    _set_scene(booth)


def _heading(booth: Booth) -> str:
    bout, label = booth.bout, booth.rules.kind.label
    names = [bout.side_name(side) for side in bout.sides]
    if bout.type == "battle-royal":
        return f"{label}: {len(names)} wrestlers"
    return f"{label} match: {' against '.join(names) if len(names) == 2 else listed(names)}"


def _stature(bout: WrestlingBout, side: int) -> int:
    return push.total(bout.entrants[bout.seats(side)[0]].sheet)


def _entrance(booth: Booth, side: int) -> None:
    bout, seats = booth.bout, booth.bout.seats(side)
    first = bout.entrants[seats[0]]
    if len(seats) > 1:
        team = next((bout.entrants[seat].team for seat in seats if bout.entrants[seat].team), "")
        members = listed(bout.entrants[seat].name for seat in seats)
        booth.mentions.introduced.update(seats)
        allied = first.stable and all(bout.entrants[seat].stable == first.stable for seat in seats)
        deck = "together" if crowd.team_music(booth, seats) or allied else "makeshift"
        booth.say(f"entrance.{'team' if team else deck}", seats[0], team=team, members=members)
        for seat in seats:
            booth.quote(own_words.entrance(bout.entrants[seat]))
    elif own := own_words.entrance(first):
        if first.sheet.theme:
            crowd.music(booth, seats[0])
        booth.mentions.introduced.add(seats[0])
        booth.quote(own)
    elif not crowd.music(booth, seats[0]):
        style = "anyone" if first.sheet.printed else first.sheet.style
        booth.say(f"entrance.{style}", seats[0], weight=first.sheet.weight)
    for seat in seats:
        crowd.announce(booth, seat)
    crowd.name_stables(booth, seats)
    if bout.title and bout.title.holder == side:
        booth.say("entrance.champion")
    if any(bout.entrants[seat].manager or bout.entrants[seat].sheet.house_manager_until for seat in seats):
        barred = booth.rules.caged and not bout.told_before(2)
        booth.say("entrance.barred" if barred else "entrance.manager", manager=manager_of(bout, seats[0]))


def _set_the_field(booth: Booth) -> None:
    """Talk of the type of match: of the champion, the outnumbered side or the favourite, and one other."""
    bout, holder = booth.bout, booth.bout.title.holder if booth.bout.title else None
    order = booth.dice.shuffled(bout.sides)
    first = min(order, key=lambda side: (side != holder, len(bout.seats(side)), -_stature(bout, side)))
    seats = bout.seats(first)[0], bout.seats(next(side for side in order if side != first))[0]
    booth.remark("scene.champion" if holder is not None and len(order) > 2 else "scene.field", *seats)
    booth.remark("scene.retort", *seats)


def _set_scene(booth: Booth) -> None:
    bout = booth.bout
    field = len(bout.sides) > 2 or booth.rules.kind.uneven
    if lore.of_the_title(booth, sometimes=field) or (not field and lore.set_scene(booth)):
        booth.remark("scene.retort", bout.seats(0)[0], bout.seats(1)[0])
    elif booth.voices and (field or booth.dice.chance(60)):
        _set_the_field(booth)
    else:
        _set_the_pair(booth)


def _set_the_pair(booth: Booth) -> None:
    bout = booth.bout
    leads = (bout.seats(0)[0], bout.seats(1)[0])
    low, high = sorted(booth.dice.shuffled(leads), key=lambda seat: bout.entrants[seat].sheet.push_level)
    angles: list[tuple[str, int, int, int]] = []
    if bout.history.last_winner is not None:
        angles.append(("rematch", leads[bout.history.last_winner], bout.foes(bout.history.last_winner)[0], 0))
    if bout.entrants[high].sheet.push_level - bout.entrants[low].sheet.push_level > 1:
        angles.append(("underdog", low, high, 0))
    for seat, other in (leads, leads[::-1]):
        entrant = bout.entrants[seat]
        if entrant.sheet.injuries:
            angles.append(("injured", seat, other, 0))
        if abs(entrant.streak) >= STREAK:
            angles.append(("streak" if entrant.streak > 0 else "slump", seat, other, abs(entrant.streak)))
    if angles:
        angle, seat, other, count = booth.dice.pick(angles)
        booth.remark(f"scene.{angle}", seat, other, count=count if bout.told_before(2) else in_words(count))
    elif finisher := bout.entrants[high].sheet.finisher:
        booth.remark("scene.finisher", high, low, finisher=the(finisher))
    booth.remark("scene.retort", high, low)


def ring_bell(booth: Booth, opening: Sequence[ev.Event]) -> None:
    """Tell how the match starts."""
    if booth.rules.hazard:
        booth.say(f"bell.{booth.rules.hazard}")
    plots = [event for event in opening if isinstance(event, ev.Plot)]
    for plot in plots[-MOST_PLOTS:]:
        booth.say(f"bell.{plot.stratagem}", plot.seat, plot.target)
    if all(plot.stratagem is not Stratagem.AMBUSH for plot in plots):
        start = [event for event in opening if isinstance(event, ev.Bell | ev.Edge)][-1]
        booth.say(f"bell.{start.kind}", start.seat, start.target)


def sign_off(booth: Booth, result: ev.Result) -> None:
    """Announce the result, and give the announcers the last word."""
    bout, seats = booth.bout, (result.seat, result.target)
    meddler = interference.intruder(bout)
    if bout.awarded is not None:
        booth.say("ruling.undecided" if result.drawn else "ruling.overturned", tone=Tone.LOUD)
        booth.say("ruling.awarded", winner=bout.side_name(bout.awarded))
        booth.remark("ruling.retort")
        return
    if result.drawn:
        booth.say(f"result.{result.ending.replace(' ', '-')}", *seats, tone=Tone.LOUD)
        deck = "wrecked" if meddler else "abandoned" if result.ending == "no contest" else "draw"
        booth.remark(f"closing.{deck}", *seats, x=meddler)
        return
    winner = bout.entrants[result.seat]
    deck = "result.team" if len(bout.seats(winner.side)) > 1 else "result.winner"
    booth.mentions.introduced.discard(result.seat)
    booth.pause()
    booth.say(deck, *seats, winner=bout.side_name(winner.side), ending=result.ending, time=clock(result.seconds))
    booth.mentions.introduced.add(result.seat)
    booth.pause()
    booth.lines += own_words.victory(bout, bout.seats(winner.side))
    champion = bout.seats(bout.title.holder)[:1] if bout.title and bout.title.holder is not None else []
    angle = _angle(booth, result)
    if angle not in ("clean", "villain") or not lore.sum_up(booth, winner.side):
        shared = angle in ("crowned", "retained") and deck == "result.team" and not bout.told_before(2)
        booth.remark(f"closing.{angle}-team" if shared else f"closing.{angle}", *seats, *champion, x=meddler)
    if angle not in ("crowned", "robbed") or not lore.mourn(booth, winner.side):
        caught = "closing.innocent" if meddler else "closing.caught"
        booth.remark(caught if result.ending == "disqualification" else "closing.retort", *seats)


def _angle(booth: Booth, result: ev.Result) -> str:
    """Choose what a win meant."""
    bout, meddled = booth.bout, bool(interference.intruder(booth.bout))
    winner, loser = bout.entrants[result.seat], bout.entrants[result.target]
    if result.ending in ("count-out", "disqualification"):
        if bout.title and bout.title.holder == loser.side:
            return "escaped"
        return "assisted" if meddled and result.ending == "disqualification" else "meddled" if meddled else "cheap"
    if bout.title:
        bypassed = "melee" in booth.voices and bout.title.holder not in (None, winner.side, loser.side)
        return "retained" if bout.title.holder == winner.side else "robbed" if bypassed else "crowned"
    if meddled:
        return "meddled"
    if booth.rules.kind.uneven:
        return "outnumbered" if len(bout.seats(winner.side)) < len(bout.seats(loser.side)) else "numbers"
    if bout.history_of(winner.side, loser.side).last_winner == loser.side:
        return "revenge"
    if loser.sheet.push_level - winner.sheet.push_level > 1:
        return "upset"
    if len(bout.seats(winner.side)) > 1 and not bout.told_before(2):
        return "team"
    return "villain" if identity.alignment(winner.sheet) == "heel" else "clean"
