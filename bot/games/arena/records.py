"""The evidence beside a story: the list of dice and the chart."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.display import Mark, Picture, SwingChart, Track
from bot.engine.figures import clock
from bot.engine.names import counted
from bot.engine.survival import Stay, Survival
from bot.games.arena import fouls, melee
from bot.games.arena.events import (
    Action,
    Bell,
    Clash,
    Contest,
    Dose,
    Entry,
    Event,
    Exchange,
    Fall,
    Foul,
    Inquiry,
    Nerve,
    Refused,
    Tag,
    Verdict,
)
from bot.games.arena.replay import Replay
from bot.games.arena.sheet import ArenaBout
from bot.games.arena.weaponskill import Grade

_RESULTS = {"special": "special move", "counter": "defensive special move"}


def toll(event: Exchange) -> str:
    """Word what an exchange cost its victim."""
    return (f"{counted(event.wounds, 'Wound')}, " if event.wounds else "") + f"{event.fatigue} Fatigue"


def _action(action: Action) -> str:
    return f"d100 {action.percentile} {Grade(action.grade).word}, d6 {action.die}, score {action.score}"


def _contest(contest: Contest) -> str:
    return f"d20 {contest.own} against {contest.other}, {'won' if contest.won else 'lost'} with Tactics"


def _exchange(event: Exchange, names: Sequence[str]) -> str:
    parts = [f"{names[event.attacker]} attacks ({_action(event.attack)})"]
    if event.parry:
        parts.append(f"{names[event.defender]} parries ({_action(event.parry)})")
    if event.slip:
        parts.append(f"slip d100 {event.slip}")
    cost = f": {names[event.victim]} loses {toll(event)}" if event.fatigue else ""
    parts.append(_RESULTS.get(event.result, event.result) + cost)
    if event.contest:
        parts.append(f"{names[event.defender]} bids for the initiative ({_contest(event.contest)})")
    return "; ".join(parts)


def _mischief(event: Dose | Foul | Refused | Inquiry, names: Sequence[str]) -> str:
    match event:
        case Dose():
            recipe = fouls.RECIPES[event.draught]
            return f"has taken {recipe.name.lower()}: {recipe.effect}"
        case Foul():
            name, harm = fouls.TRICKS[event.trick][0].lower(), f"loses {event.fatigue} Fatigue"
            if event.trick == "sand":
                harm = f"is at −{fouls.BLINDED} for {fouls.BLIND_EXCHANGES} exchanges"
            return f"fouls ({name}) and takes the initiative: {names[event.victim]} {harm}"
        case Refused():
            harm = f"loses {counted(event.wounds, 'Wound')}"
            return f"refuses the surrender (d6 {event.die}): {names[event.victim]} {harm}"
        case Inquiry():
            verdict = "is caught" if event.caught else "goes free"
            return f"faces the stewards (d100 {event.die}, caught on {event.limit} or less) and {verdict}"


def rolls(bout: ArenaBout, events: Sequence[Event]) -> list[str]:
    """List every roll, a line for each event that had any."""
    names = [entrant.name for entrant in bout.entrants]
    lines = []
    for event in events:
        match event:
            case Bell():
                lines.append(f"0:00 {names[event.seat]} bids for the initiative ({_contest(event.contest)})")
            case Clash():
                bid = f"draws {names[event.opponent]} and bids for the initiative ({_contest(event.contest)})"
                lines.append(f"{clock(event.at)} {names[event.seat]} {bid}")
            case Exchange():
                lines.append(f"{clock(event.at)} {_exchange(event, names)}")
            case Nerve():
                result = "fights on" if event.die <= event.limit else "surrenders"
                test = f"d20 {event.die}, needing {event.limit} or less"
                lines.append(f"{clock(event.at)} {names[event.seat]} tests Willpower ({test}) and {result}")
            case Tag():
                lines.append(f"{clock(event.at)} {names[event.seat]} tries to tag ({_contest(event.contest)})")
            case Dose() | Foul() | Refused() | Inquiry():
                lines.append(f"{clock(event.at)} {names[event.seat]} {_mischief(event, names)}")
    return lines


def _mark(bout: ArenaBout, event: Event) -> Mark | None:
    match event:
        case Exchange(result="special"):
            return Mark(event.attacker, event.at, bout.entrants[event.attacker].sheet.offensive_move)
        case Exchange(result="counter"):
            return Mark(event.defender, event.at, bout.entrants[event.defender].sheet.defensive_move)
        case Tag() if event.contest.won:
            return Mark(event.partner, event.at, "Tag")
        case Foul():
            return Mark(event.seat, event.at, fouls.TRICKS[event.trick][0])
        case Fall():
            return Mark(event.seat, event.at, event.ending.capitalize())
    return None


def chart(bout: ArenaBout, events: Sequence[Event]) -> SwingChart:
    """Plot each gladiator's condition through the fight."""
    replay = Replay(bout)
    points = [[(0.0, replay.health(seat))] for seat in range(len(bout.entrants))]
    fallen: set[int] = set()
    for event in events:
        replay.see(event)
        if isinstance(event, Fall):
            fallen.add(event.seat)
        elif isinstance(event, Exchange | Entry | Verdict | Foul | Refused):
            for seat in set(range(len(points))) - fallen:
                points[seat].append((event.at, replay.health(seat)))
    tracks = tuple(Track(e.name, e.side, tuple(line)) for e, line in zip(bout.entrants, points, strict=True))
    changes = "; ".join(f"{t.name} from {t.points[0][1]:.0%} to {t.points[-1][1]:.0%}" for t in tracks)
    marks = tuple(mark for event in events if (mark := _mark(bout, event)))
    return SwingChart(f"Condition through the fight: {changes}.", "Condition", tracks, marks)


def survival(bout: ArenaBout, events: Sequence[Event]) -> Survival:
    """Chart how long each gladiator lasted in a free-for-all."""
    falls = {event.seat: event for event in events if isinstance(event, Fall)}
    end = max((event.at for event in events if not isinstance(event, Bell)), default=1)
    scalps = Counter(fall.by for fall in falls.values())
    stays = [
        Stay(entrant.name, place, falls[seat].at / end if seat in falls else 1, scalps[seat])
        for seat, (entrant, place) in enumerate(zip(bout.entrants, melee.places(bout, events), strict=True))
    ]
    stays.sort(key=lambda stay: stay.place)
    best = ", ".join(f"{stay.place}. {stay.name}" for stay in stays[:5])
    alt = f"How long each of {len(stays)} gladiators lasted, over {clock(end)}. {best}."
    return Survival(alt, "Rumble" if bout.rumble else "Free-for-all", clock(end), tuple(stays))


def picture(bout: ArenaBout, events: Sequence[Event]) -> Picture:
    """Choose the chart that a phone can show."""
    return survival(bout, events) if bout.type == melee.FREE_FOR_ALL.key else chart(bout, events)
