"""A match in figures: the dice behind the story, and how it swung."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.display import Mark, Picture, SwingChart, Track
from bot.engine.fights import placed
from bot.engine.figures import clock
from bot.engine.survival import Stay, Survival
from bot.games.wrestling import events as ev
from bot.games.wrestling.cards import Effect
from bot.games.wrestling.charts import CHARTS
from bot.games.wrestling.notation import move_text
from bot.games.wrestling.sheet import WrestlingBout
from bot.games.wrestling.stipulations import STIPULATIONS
from bot.games.wrestling.talent import finisher_bonus

MOST_MARKS = 6
MOST_A_SIDE = 3  # a larger team is one line
SPENT = 0.6  # what is left of a wrestler's line after each Fatigue

_ATTEMPTS = {
    "made": "",
    "declined": ", declined",
    "no partner": ", but has no partner",
    "outmatched": ", which fails against a better rating",
    "cage": ", which is into the {} - 3",
}
_ENTRIES = {
    "steal": "cuts in, and takes over the attack on",
    "jump": "cuts in on level 2, against",
    "wipe-out": "cuts in, deals both a Fatigue point, and takes level 3 against",
    "rescue": "stays in on level 2, against",
}
_SPOTS = {
    "rally": "takes level 3",
    "cradle": "forces a pin roll",
    "hold": "forces a pin roll, with a hold",
    "floor": "takes the fight out of the ring",
    "chair": "risks disqualification",
    "riot": "is in a brawl that stops the match",
    "last gasp": "runs out of time",
}
_PERILS = {"ladder": "climb", "battle-royal": "top-rope"}
_WAYS_OUT = {None: "", "reversal": ", and spends a Reversal", "leave": ", and leaves the ring"}
_EFFECTS = {
    Effect.DAZED: "dazed - 1",
    Effect.HURT: "hurt - 2",
    Effect.DOWN: "down - 3",
    Effect.PIN: "Pin",
    Effect.COUNTER: "a counter",
}


def _sum(faces: ev.Faces) -> str:
    return "+".join(map(str, faces)) + (f" = {sum(faces)}" if len(faces) > 1 else "")


def _made(made: bool) -> str:
    return "made" if made else "failed"


def _by_turn(events: Sequence[ev.Event]) -> list[list[ev.Event]]:
    opening, action = ev.exchanges(events)
    return [opening, *(exchange.events for exchange in action)]


def rolls(bout: WrestlingBout, events: Sequence[ev.Event]) -> list[str]:
    """List each exchange's dice on a line, after its time."""
    lines = []
    for turn, exchange in enumerate(_by_turn(events)):
        parts = [f"{bout.entrants[event.seat].name} {text}." for event in exchange if (text := _roll(bout, event))]
        if parts:
            lines.append(f"{clock(turn * STIPULATIONS[bout.type].seconds)} {' '.join(parts)}")
    return lines


def _roll(bout: WrestlingBout, event: ev.Event) -> str:  # noqa: C901 (one case for each kind of event)
    match event:
        case ev.Bell() if not event.faces:
            return f"is drawn by lot to start, against {bout.entrants[event.target].name}"
        case ev.CutIn():
            return f"{_ENTRIES[event.entry]} {bout.entrants[event.target].name}"
        case ev.Spot():
            return _SPOTS[event.spot]
        case ev.RunIn():
            return f"sees {bout.entrants[event.target].name} struck in a run-in"
        case ev.Bell():
            return f"wins the roll-off, {max(event.faces)} to {min(event.faces)}"
        case ev.Edge():
            return "has more Stamina and opens on level 3" + (", in a squash" if event.squash else "")
        case ev.Plot():
            return f"uses a stratagem: {event.stratagem.replace('-', ' ')}"
        case ev.Weapon():
            return "uses a stratagem: hidden object"
        case ev.Attack():
            move = move_text(event.move(bout), finisher_bonus(bout, event.seat))
            attempt = _ATTEMPTS[event.attempt].format(STIPULATIONS[bout.type].hazard)
            return f"rolls {event.face} on level {event.level} offense: {move}{attempt}"
        case ev.Tag():
            return f"tags {bout.entrants[event.partner].name}"
        case ev.Defense():
            return (
                f"rolls {event.face} on level {event.level} defense: {_EFFECTS[event.effect]}{_WAYS_OUT[event.way_out]}"
            )
        case ev.HotTag():
            return f"rolls {_sum(event.faces)} for a tag, needing {event.need} or less: {_made(event.made)}"
        case ev.Wear():
            stamina = [f"loses {event.lost} Stamina ({event.stamina} left)"] if event.lost else []
            return " and ".join(stamina + ([f"goes to {event.fatigue} Fatigue"] if event.gained else []))
        case ev.Throw():
            note = CHARTS[event.chart].rows[event.row].note
            return f"rolls {_sum(event.faces)} on the {event.chart.title()} chart, column {event.column}. {note}"
        case ev.Gamble():
            return f"rolls {event.face} for the finisher's range: {_made(event.made)}"
        case ev.Distraction():
            return f"has a manager, who rolls {event.face} to distract: {_made(event.made)}"
        case ev.Fall():
            rescues = "".join(
                f", {'Save' if each.partner is None else 'break-up'} {_sum(each.faces)} {_made(each.made)}"
                for each in event.rescues
            )
            result = "loses" if event.lost else "escapes"
            peril = _PERILS.get(bout.type, event.peril)
            return f"rolls {_sum(event.faces)} against a {peril} target of {event.target}{rescues}: {result}"
        case ev.Foul() if event.faces:
            result = "disqualified" if event.caught else "gets away with it"
            return f"rolls {_sum(event.faces)} against Disqualification {event.rating}: {result}"
        case ev.Blood():
            return "is bloodied"
    return ""


def swing(bout: WrestlingBout, events: Sequence[ev.Event]) -> SwingChart:
    """Chart each wrestler's condition, which sinks as Stamina turns into Fatigue."""
    bell = next((event for event in events if isinstance(event, ev.Bell)), None)
    pools = bell.stamina if bell else None
    points = [[(0.0, 1.0)] for _ in bout.entrants]
    marks: list[Mark] = []
    end = float(ev.SECONDS_AN_EXCHANGE)
    for turn, exchange in enumerate(_by_turn(events)):
        at = float(turn * ev.SECONDS_AN_EXCHANGE)
        levels = {}
        for event in exchange:
            match event:
                case ev.Wear():
                    drained = 1 - event.stamina / pools[bout.entrants[event.seat].side] if pools else 0
                    levels[event.seat] = round(SPENT ** (event.fatigue + drained), 3)
                case ev.Fall(peril="finisher") if isinstance(exchange[0], ev.Attack):
                    marks.append(Mark(event.seat, at, exchange[0].move(bout).name))
                case ev.Fall(lost=False, rescues=[_, *_]):
                    marks.append(Mark(event.seat, at, "Near thing" if bout.type == "ladder" else "Near fall"))
                case ev.RunIn():
                    marks.append(Mark(event.target, at, "Run-in"))
                case ev.HotTag(made=True):
                    marks.append(Mark(event.partner, at, "Hot tag"))
                case ev.Result():
                    end = float(event.seconds)
                    if event.ending in ("pinfall", "submission", "count-out", "climbing the ladder"):
                        levels[event.target] = 0.0
        for seat, level in levels.items():
            if points[seat][-1][0] < at - ev.SECONDS_AN_EXCHANGE:
                points[seat].append((at - ev.SECONDS_AN_EXCHANGE, points[seat][-1][1]))
            points[seat].append((at, level))
    tracks = tuple(
        Track(entrant.name, entrant.side, (*line, (end, line[-1][1])) if line[-1][0] < end else tuple(line))
        for entrant, line in zip(bout.entrants, points, strict=True)
    )
    ends = ", ".join(f"{track.name} ends at {track.points[-1][1]:.0%}" for track in tracks)
    alt = f"Each wrestler's condition over {clock(int(end))} of the match. {ends}."
    return SwingChart(alt, "Condition", tracks, tuple(marks[-MOST_MARKS:]))


def _by_team(bout: WrestlingBout, chart: SwingChart) -> SwingChart:
    """Draw each side as one line, at the mean of its wrestlers."""
    tracks = []
    for side in bout.sides:
        members = [chart.tracks[seat] for seat in bout.seats(side)]
        times = sorted({at for track in members for at, _ in track.points})
        levels = [[[level for when, level in track.points if when <= at][-1] for track in members] for at in times]
        name = f"{members[0].name}'s team" if members[1:] else members[0].name
        tracks.append(Track(name, side, tuple(zip(times, (sum(each) / len(each) for each in levels), strict=True))))
    marks = tuple(replace(mark, track=bout.entrants[mark.track].side) for mark in chart.marks)
    return replace(chart, tracks=tuple(tracks), marks=marks)


def survival(bout: WrestlingBout, events: Sequence[ev.Event]) -> Survival:
    """Chart how long each wrestler lasted in a battle royal."""
    turns = _by_turn(events)
    outs = [(turn, e) for turn, each in enumerate(turns) for e in each if isinstance(e, ev.Fall) and e.lost]
    went, thrown = {fall.seat: turn for turn, fall in outs}, Counter(fall.by for _, fall in outs)
    lasted = [went.get(seat, len(turns)) for seat in range(len(bout.entrants))]
    stays = sorted(
        (
            Stay(entrant.name, place, lasted[seat] / len(turns), thrown[seat])
            for seat, (entrant, place) in enumerate(zip(bout.entrants, placed(lasted), strict=True))
        ),
        key=lambda stay: stay.place,
    )
    best = ", ".join(f"{stay.place}. {stay.name}" for stay in stays[:5])
    length = clock((len(turns) - 1) * STIPULATIONS[bout.type].seconds)
    alt = f"How long each of {len(stays)} wrestlers lasted, over {length}. {best}."
    return Survival(alt, "Rumble" if bout.rumble else "Battle royal", length, tuple(stays))


def picture(bout: WrestlingBout, events: Sequence[ev.Event]) -> Picture:
    """Choose the chart that a phone can show."""
    if bout.type == "battle-royal":
        return survival(bout, events)
    chart = swing(bout, events)
    return _by_team(bout, chart) if any(len(bout.seats(side)) > MOST_A_SIDE for side in bout.sides) else chart
