"""What comes before the first move and after the last."""

from collections.abc import Sequence

from bot.engine.figures import clock
from bot.engine.names import listed
from bot.engine.story import Line, Tone
from bot.games.wrestling import crowd, identity
from bot.games.wrestling import events as ev
from bot.games.wrestling.booth import Booth, the
from bot.games.wrestling.match import TYPES
from bot.games.wrestling.sheet import Stratagem, WrestlingBout

STREAK = 3


def manager_of(bout: WrestlingBout, seat: int) -> str:
    """Name the manager in a seat's corner."""
    side = [bout.entrants[each] for each in bout.seats(bout.entrants[seat].side)]
    return next(
        (entrant.manager for entrant in side if entrant.manager), ("Colonel Biscuit", "Madame Zero")[side[0].side]
    )


def introduce(booth: Booth) -> None:
    """Bill the match, bring both sides out, and let the announcers set the scene."""
    bout = booth.bout
    label = next(kind.label for kind in TYPES if kind.key == bout.type)
    booth.lines.append(Line(f"{label} match: {bout.side_name(0)} against {bout.side_name(1)}", Tone.HEADING))
    booth.say(f"billing.{bout.type}")
    if bout.minutes:
        booth.say("billing.limit", minutes=bout.minutes)
    if bout.title:
        name = bout.title.name
        booth.say("billing.title", title=name if name.lower().startswith("the ") else f"the {name}")
    # The champion comes out last.
    for side in (1, 0) if bout.title and bout.title.holder == 0 else (0, 1):
        booth.pause()
        _entrance(booth, side)
    _set_scene(booth)


def _entrance(booth: Booth, side: int) -> None:
    bout, seats = booth.bout, booth.bout.seats(side)
    first = bout.entrants[seats[0]]
    if len(seats) > 1:
        team = next((bout.entrants[seat].team for seat in seats if bout.entrants[seat].team), "")
        members = listed(bout.entrants[seat].name for seat in seats)
        booth.mentions.introduced.update(seats)
        booth.say("entrance.team" if team else "entrance.makeshift", seats[0], team=team, members=members)
    elif not crowd.music(booth, seats[0]):
        style = "anyone" if first.sheet.printed else first.sheet.style
        booth.say(f"entrance.{style}", seats[0], weight=first.sheet.weight)
    if len(seats) == 1:
        crowd.announce(booth, seats[0])
    if bout.title and bout.title.holder == side:
        booth.say("entrance.champion")
    if any(bout.entrants[seat].manager or bout.entrants[seat].sheet.house_manager_until for seat in seats):
        barred = bout.type == "cage" and not bout.told_before(2)
        booth.say("entrance.barred" if barred else "entrance.manager", manager=manager_of(bout, seats[0]))


def _set_scene(booth: Booth) -> None:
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
        booth.remark(f"scene.{angle}", seat, other, count=count)
    elif finisher := bout.entrants[high].sheet.finisher:
        booth.remark("scene.finisher", high, low, finisher=the(finisher))
    booth.remark("scene.retort", high, low)


def ring_bell(booth: Booth, opening: Sequence[ev.Event]) -> None:
    """Tell how the match starts."""
    if booth.bout.type == "cage":
        booth.say("bell.cage")
    plots = [event for event in opening if isinstance(event, ev.Plot)]
    for plot in plots:
        booth.say(f"bell.{plot.stratagem}", plot.seat, plot.target)
    if all(plot.stratagem is not Stratagem.AMBUSH for plot in plots):
        start = [event for event in opening if isinstance(event, ev.Bell | ev.Edge)][-1]
        booth.say(f"bell.{start.kind}", start.seat, start.target)


def sign_off(booth: Booth, result: ev.Result) -> None:
    """Announce the result, and give the announcers the last word."""
    bout, seats = booth.bout, (result.seat, result.target)
    if bout.awarded is not None:
        booth.say("ruling.undecided" if result.drawn else "ruling.overturned", tone=Tone.LOUD)
        booth.say("ruling.awarded", winner=bout.side_name(bout.awarded))
        booth.remark("ruling.retort")
        return
    if result.drawn:
        booth.say(f"result.{result.ending.replace(' ', '-')}", *seats, tone=Tone.LOUD)
        booth.remark("closing.draw", *seats)
        return
    winner, loser = (bout.entrants[seat] for seat in seats)
    deck = "result.team" if len(bout.seats(winner.side)) > 1 else "result.winner"
    booth.mentions.introduced.discard(result.seat)
    booth.pause()
    booth.say(deck, *seats, winner=bout.side_name(winner.side), ending=result.ending, time=clock(result.seconds))
    if bout.title and result.ending in ("pinfall", "submission"):
        angle = "retained" if bout.title.holder == winner.side else "crowned"
    elif result.ending in ("count-out", "disqualification"):
        angle = "escaped" if bout.title and bout.title.holder == loser.side else "cheap"
    elif bout.history_of(winner.side, loser.side).last_winner == loser.side:
        angle = "revenge"
    elif loser.sheet.push_level - winner.sheet.push_level > 1:
        angle = "upset"
    else:
        angle = "villain" if identity.alignment(winner.sheet) == "heel" else "clean"
    booth.mentions.introduced.add(result.seat)
    booth.remark(f"closing.{angle}", *seats)
    booth.remark("closing.caught" if result.ending == "disqualification" else "closing.retort", *seats)
