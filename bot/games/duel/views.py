"""What a sheet, a duel in progress and a finished duel look like."""

from collections.abc import Sequence

from bot.engine.careers import Career
from bot.engine.display import Gauge, Mark, Section, SwingChart, Track, Value, shortened
from bot.engine.names import counted, listed
from bot.games.duel import bonuses, legal
from bot.games.duel.builder import ABILITY_NOTES, STATS
from bot.games.duel.events import Adjusted, Answered, Breathed, Event, Landed, Left, Moved, Tossed
from bot.games.duel.fight import gauges
from bot.games.duel.prompts import blow_text
from bot.games.duel.rating import standing
from bot.games.duel.sheet import DuelBout, Duellist, DuelSettings, Form, Species, kin_of
from bot.games.duel.state import FREE, Action, Duel

MOST_IN_FULL = 3  # fighters whose gauges fit on a phone as bars
_SIDES = "①②③④⑤⑥⑦⑧"


def describe(career: Career[Duellist, DuelSettings]) -> list[Section]:
    """Lay out the public sheet."""
    sheet, kin = career.sheet, career.sheet.kin(career.settings.world)
    body = [Value("Species", kin.name), Value("Age", counted(sheet.age, "year"))]
    body += [Value("Rank", "Alpha")] if sheet.alpha else []
    abilities = [Value(ability.label, ABILITY_NOTES[ability]) for ability in sheet.abilities]
    if kin.forms:
        body += [Value(f"{form.capitalize()} form", _size(sheet.size(form))) for form in Form]
        body.append(Value("Starting form", sheet.form.capitalize()))
    else:
        body.append(Value("Size", _size(sheet.size(Form.NATURAL))))
        others = [form for form in Form if kin.shifts and form is not Form.NATURAL]
        body += [
            Value(f"{form.capitalize()} form", _size(sheet.size_in(career.settings.world, form))) for form in others
        ]
    if kin.gifts:
        abilities.append(Value(kin.name, kin.about))
    stats = [Value(stat.capitalize(), str(getattr(sheet, stat))) for stat in STATS]
    return [
        Section("Stats", (*stats, Value("", standing(career).text)), narrow=True),
        Section("Body", tuple(body), narrow=True),
        Section("Abilities", tuple(abilities)),
    ]


def condition(career: Career[Duellist, DuelSettings]) -> str:
    """Sum up a build in a line."""
    sheet = career.sheet
    name = sheet.kin(career.settings.world).name
    kind = "beast" if name.lower() == Species.OTHER else name
    stats = ", ".join(f"{stat.capitalize()} {getattr(sheet, stat)}" for stat in STATS)
    return f"{'Alpha ' if sheet.alpha else ''}{kind} of {sheet.age}".capitalize() + f" · {stats}"


def board(bout: DuelBout, duel: Duel) -> list[Section]:
    """Show everyone's gauges, as bars for a few fighters and a line each for many, then the hanging blows."""
    if len(duel.fighters) <= MOST_IN_FULL:
        sections = [_in_full(bout, duel, seat) for seat in duel.order]
    elif all(len(bout.seats(side)) == 1 for side in bout.sides):
        sections = [Section("Fighters", tuple(_in_brief(bout, duel, seat) for seat in duel.order))]
    else:
        sections = [
            Section(f"Side {side + 1}", tuple(_in_brief(bout, duel, seat) for seat in bout.seats(side)))
            for side in bout.sides
        ]
    hanging = [
        Value(f"Over {bout.entrants[seat].name}", listed(blow_text(bout, blow) for blow in blows))
        for seat in duel.order
        if (blows := duel.hanging(seat))
    ]
    return sections + ([Section("Hanging blows", tuple(hanging))] if hanging else [])


def glance(bout: DuelBout, duel: Duel, _seat: int | None) -> list[Section]:
    """Show the gauges alone: as bars for two fighters, and else as a line each, side by side."""
    if len(duel.fighters) == 2:
        return [_bars(bout, duel, seat) for seat in duel.order]
    teams = len(bout.sides) < len(duel.fighters)
    seats = sorted(duel.order, key=lambda seat: bout.entrants[seat].side) if teams else duel.order
    rows = []
    for seat in seats:
        numbers = " · ".join(f"{gauge.now}/{gauge.full}" for gauge in gauges(bout, duel, seat))
        side = f"{_SIDES[bout.entrants[seat].side]} " if teams else ""
        rows.append(Value(side + shortened(bout.entrants[seat].name), _absence(duel, seat) or numbers))
    return [Section("Stamina · Attack · Dodge", tuple(rows))]


def _bars(bout: DuelBout, duel: Duel, seat: int) -> Section:
    form = duel.fighters[seat].form
    notes = [f"{form} form"] if form is not Form.NATURAL else []
    notes += ["must rest"] if _must_rest(duel, seat) else []
    damage = Value("Damage", " · ".join([_damage(bout, duel, seat), *notes]))
    return Section(bout.entrants[seat].name, (*gauges(bout, duel, seat), damage), narrow=True)


def rolls(bout: DuelBout, events: Sequence[Event]) -> list[str]:
    """List the duel's only piece of chance."""
    orders = [event.order for event in events if isinstance(event, Tossed)]
    return ["Toss for the order of posts: " + ", ".join(bout.entrants[seat].name for seat in order) for order in orders]


def chart(bout: DuelBout, events: Sequence[Event]) -> SwingChart:
    """Trace each fighter's Stamina, post by post."""
    points = [[(0.0, 1.0)] for _ in bout.entrants]
    marks, gone, post = [], set(), 0
    for event in events:
        match event:
            case Moved(action=action):
                post += action not in FREE
            case Answered(seat):
                points[seat] = [(post, 1.0)]
            case Landed(blow, stamina=stamina, full=full):
                _move(points[blow.target], post, stamina / full)
                if blow.strike is not Action.ATTACK and stamina:
                    marks.append(Mark(blow.target, post, f"Hit by a {blow.strike}"))
            case Breathed(seat, stamina=stamina, full=full) | Adjusted(seat, "Stamina", stamina, full):
                _move(points[seat], post, stamina / full)
            case Left(seat, how):
                _move(points[seat], post, 0.0)
                marks.append(Mark(seat, post, how.capitalize()))
                gone.add(seat)
    tracks = []
    for seat, (entrant, line) in enumerate(zip(bout.entrants, points, strict=True)):
        if seat not in gone:
            _move(line, max(post, 1), line[-1][1])
        tracks.append(Track(entrant.name, entrant.side, tuple(line)))
    ends = listed(f"{track.name} ends on {track.points[-1][1]:.0%}" for track in tracks)
    return SwingChart(f"Stamina over {counted(post, 'post')}. {ends}.", "Stamina", tuple(tracks), tuple(marks), "Post")


def _move(line: list[tuple[float, float]], post: int, share: float) -> None:
    """Hold a line level until the post before, and keep one point a post."""
    last_post, last_share = line[-1]
    if last_post == post and len(line) > 1:
        line.pop()
    elif last_post < post - 1:
        line.append((post - 1, last_share))
    line.append((post, share))


def _size(measures: tuple[int, int]) -> str:
    height, weight = measures
    return f"{height // 12} ft {height % 12} in, {weight} lb"


def _absence(duel: Duel, seat: int) -> str:
    fighter = duel.fighters[seat]
    if fighter.out:
        return fighter.out.capitalize()
    return "Arrives next round" if fighter.first_round > duel.round else ""


def _damage(bout: DuelBout, duel: Duel, seat: int) -> str:
    dealt = {bonuses.damage(bout, duel, seat, foe) for foe in duel.foes(seat)} or {bout.entrants[seat].sheet.damage}
    return str(min(dealt)) if len(dealt) == 1 else f"{min(dealt)}–{max(dealt)}"


def _must_rest(duel: Duel, seat: int) -> bool:
    return duel.tired if seat == duel.seat else duel.fighters[seat].exhausted


def _in_full(bout: DuelBout, duel: Duel, seat: int) -> Section:
    entrant = bout.entrants[seat]
    if absence := _absence(duel, seat):
        return Section(entrant.name, (Value("", absence),), narrow=True)
    rows: list[Value | Gauge] = [*gauges(bout, duel, seat), Value("Damage", _damage(bout, duel, seat))]
    if kin_of(bout, seat).forms or duel.fighters[seat].form is not Form.NATURAL:
        rows.append(Value("Form", duel.fighters[seat].form.capitalize()))
    unused = {
        Action.QUICK_RECOVERY: legal.quick_recoveries(bout, duel, seat) > 0,
        Action.FEINT: any(legal.has_feint(bout, duel, seat, foe) for foe in duel.foes(seat)),
        Action.SECOND_WIND: legal.has_second_wind(bout, duel, seat),
    }
    if any(unused.values()):
        rows.append(Value("In hand", ", ".join(action.label for action, left in unused.items() if left)))
    if _must_rest(duel, seat):
        rows.append(Value("", "Must rest"))
    return Section(entrant.name, tuple(rows), narrow=True)


def _in_brief(bout: DuelBout, duel: Duel, seat: int) -> Value:
    parts = [f"{gauge.label} {gauge.now}/{gauge.full}" for gauge in gauges(bout, duel, seat)]
    parts.append("must rest" if _must_rest(duel, seat) else f"Damage {_damage(bout, duel, seat)}")
    return Value(bout.entrants[seat].name, _absence(duel, seat) or " · ".join(parts))
