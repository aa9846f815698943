"""The field as spectators see it: the board, the picture and the dice."""

from collections.abc import Sequence

from bot.engine.display import Gauge, Section, Value, shortened
from bot.engine.names import listed
from bot.engine.scenes import Battlefield, Figure, Posture, Structure
from bot.games.schools import events as e
from bot.games.schools.ground import TYPES, for_real, ground_of, in_the_wild
from bot.games.schools.muster import muster
from bot.games.schools.sheet import SchoolBout
from bot.games.schools.state import Melee

ALT_LIMIT = 1024
_ARENA_GREY = "#5f646d"
_SECTIONS = 6  # with more sides than this, the board is one list
_IN_FULL, _LINES = 4, 12  # fighters who fit on a phone with bars, and with a line each


def side_name(bout: SchoolBout, side: int) -> str:
    """Name a side of several by its school, if it has just one, and a large one by its leader."""
    members = [bout.entrants[seat] for seat in bout.seats(side)]
    banner = members[0].banner
    if len(members) > 1 and banner and all(member.banner == banner for member in members):
        return banner.name
    return bout.side_name(side) if len(members) <= 3 else f"{members[0].name} and company"


def state_of(bout: SchoolBout, seen: e.Seen) -> str:
    """Say in a word or two why a fighter is not on their feet, or nothing."""
    if seen.out is e.Exit.KILLED and for_real(bout):
        return "killed" if bout.settings.death == "on" else "cut down"
    if seen.out in (e.Exit.KILLED, e.Exit.MAIMED) and not for_real(bout):
        return e.Exit.KNOCKED_OUT.value
    return seen.out.value if seen.out else "grappling" if seen.grappling else "down" if seen.down else ""


def _note(bout: SchoolBout, seen: e.Seen) -> str:
    return state_of(bout, seen) or (bout.settings.gear.arms[seen.weapon].noun if seen.weapon else "unarmed")


def board(bout: SchoolBout, melee: Melee) -> Sequence[Section]:
    """List everyone's Strength, with what they hold or why they are down."""
    now = melee.seen()
    gauges = [
        Gauge(f"{entrant.name} ({_note(bout, seen)})", max(seen.left, 0), entrant.sheet.strength)
        for entrant, seen in zip(bout.entrants, now.fighters, strict=True)
    ]
    if len(bout.sides) > _SECTIONS or len(bout.sides) == len(gauges):
        sections = [Section("Strength", tuple(gauges))]
    else:
        sections = [Section(side_name(bout, s), tuple(gauges[seat] for seat in bout.seats(s))) for s in bout.sides]
    damaged: list[Value | Gauge] = [
        Gauge(work.name.capitalize(), hp, work.hp)
        for work, hp in zip(ground_of(bout).works, now.works, strict=True)
        if hp is not None and work.hp and hp < work.hp
    ]
    return [*sections, Section("The camp", tuple(damaged))] if damaged else sections


def glance(bout: SchoolBout, melee: Melee, seat: int | None) -> Sequence[Section]:
    """Show Strength in a few lines: by fighter while they are few, and else by side, below that of one seat."""
    if len(bout.entrants) <= _IN_FULL and not any(work.hp for work in ground_of(bout).works):
        return board(bout, melee)
    now = melee.seen().fighters

    def strength(seats: Sequence[int]) -> str:
        left = sum(max(now[each].left, 0) for each in seats if not now[each].out)
        return f"{left}/{sum(bout.entrants[each].sheet.strength for each in seats)}"

    def line(each: int) -> Value:
        seen = now[each]
        text = state_of(bout, seen) if seen.out else f"{strength([each])} {_note(bout, seen)}"
        return Value(shortened(bout.entrants[each].name), text)

    def standing(side: int) -> list[int]:
        return [each for each in bout.seats(side) if not now[each].out]

    if len(now) <= _LINES:
        rows = [line(each) for side in bout.sides for each in bout.seats(side)]
    elif len(bout.sides) <= _SECTIONS:
        tallies = ((side, f"{strength(bout.seats(side))}, {len(standing(side))} in") for side in bout.sides)
        rows = [Value(shortened(side_name(bout, side)), tally) for side, tally in tallies]
    else:
        left = {side: sum(max(now[each].left, 0) for each in standing(side)) for side in bout.sides if standing(side)}
        rows = [Value("", " · ".join(f"{shortened(side_name(bout, side), 12)} {n}" for side, n in left.items()))]
    own = [line(seat)] if seat is not None and len(now) > _LINES else []
    return [Section("Strength", (*own, *rows))]


def scene(bout: SchoolBout, melee: Melee) -> Battlefield:
    """Describe the field at a pause."""
    return _battlefield(bout, melee.seen())


def picture(bout: SchoolBout, events: Sequence[e.Event]) -> Battlefield:
    """Describe the field as the events left it."""
    last = next((event for event in reversed(events) if isinstance(event, e.Paused)), None)
    return _battlefield(bout, last or muster(bout).seen())


def _battlefield(bout: SchoolBout, now: e.Paused) -> Battlefield:
    ground = ground_of(bout)
    # A side's stock colour could be a school's too.
    unschooled = _ARENA_GREY if any(entrant.banner for entrant in bout.entrants) else ""
    figures = tuple(
        Figure(
            name=entrant.name,
            side=entrant.side,
            at=seen.at,
            facing=seen.facing,
            now=max(seen.left, 0),
            full=entrant.sheet.strength,
            posture=Posture.OUT if seen.out else Posture.DOWN if seen.down else Posture.STANDING,
            note=_note(bout, seen),
            colour=entrant.banner.colour if entrant.banner else unschooled,
        )
        for entrant, seen in zip(bout.entrants, now.fighters, strict=True)
    )
    structures = tuple(
        Structure(work.shape, work.name, work.hexes, hp / work.hp if hp is not None and work.hp else None)
        for work, hp in zip(ground.works, now.works, strict=True)
    )
    label = next(kind.label for kind in TYPES if kind.key == bout.type)
    title = f"{label}, turn {now.turn}" if now.turn else f"{label}, before the first turn"
    alt = _alt(title, figures, structures)
    weapons = tuple(now.weapons)
    return Battlefield(alt, title, ground.radius, figures, structures, ground.raised, weapons, in_the_wild(bout))


def _alt(title: str, figures: Sequence[Figure], structures: Sequence[Structure]) -> str:
    parts = [f"{title}, on a field of hexes."]
    if ruins := [f"the {work.name}" for work in structures if work.left == 0]:
        parts.append(f"Broken: {listed(dict.fromkeys(ruins))}.")
    for figure in sorted(figures, key=lambda figure: figure.posture is Posture.OUT):
        strength = "" if figure.posture is Posture.OUT else f"{figure.now} of {figure.full} Strength, "
        parts.append(f"{figure.name}: {strength}{figure.note}.")
    text, dropped = " ".join(parts), 0
    while len(text) > ALT_LIMIT:
        dropped += 1
        text = " ".join([*parts[:-dropped], f"And {dropped} more."])
    return text


def rolls(bout: SchoolBout, events: Sequence[e.Event]) -> Sequence[str]:
    """List the dice. What a roll needed would give away a disposition, so it shows only once the fight is over."""
    over = any(isinstance(event, e.Ended) for event in events)
    return [line for event in events if (line := _roll(bout, event, over))]


def _sum(faces: Sequence[int]) -> str:
    return f"{'+'.join(map(str, faces))} = {sum(faces)}" if len(faces) > 1 else str(faces[0])


def _roll(bout: SchoolBout, event: e.Event, over: bool) -> str:
    def name(seat: int) -> str:
        return bout.entrants[seat].name

    match event:
        case e.TurnBegan():
            return f"Turn {event.number}: {side_name(bout, event.order[-1])} won the initiative"
        case e.Attacked():
            line = f"{name(event.seat)}, {event.style} at {name(event.target)}: "
            if event.faces:
                line += _sum(event.faces) + (f" against {event.need}, " if over else ", ")
            damage = (
                f"; damage dice {_sum(event.damage_faces)} make {event.damage}" if over and event.damage_faces else ""
            )
            return line + event.roll + damage + (f", {event.wound} through" if event.damage_faces else "")
        case e.Rammed():
            need = f" against {event.need}" if over else ""
            return f"{name(event.target)} saves: {_sum(event.faces)}{need}, {'falls' if event.fell else 'stands'}"
        case e.Grappled():
            return f"{name(event.seat)} grapples {name(event.target)}: {event.face}, {event.hold}"
        case e.Struggled():
            return f"{name(event.seat)} struggles: {event.face}, {'free' if event.escaped else 'held'}"
        case e.Injured():
            return f"Major crit on {name(event.seat)}: 1, then {event.face}, {event.injury}"
        case e.Battered():
            dice = f"{_sum(event.faces)} make " if over else ""
            return (
                f"{name(event.seat)} batters the {ground_of(bout).works[event.work].name}: {dice}{event.damage} damage"
            )
    return ""
