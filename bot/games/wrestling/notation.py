"""The printed notation of a card: `hurt - 2 (tag)`, `Pin 5(2)`, `IRON CLAW (+2)`."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import compress

from bot.engine.errors import Refusal
from bot.engine.names import fold, listed, tidy
from bot.games.wrestling.cards import Chart, Contest, Effect, Guard, Move

CHART_NAMES = {
    Chart.ROPES: "into the ropes",
    Chart.TURNBUCKLE: "into the turnbuckle",
    Chart.RING: "out of the ring",
    Chart.DEATHJUMP: "deathjump",
    Chart.DOUBLE_TEAM: "double team",
}
_CHARTS = {fold(name): chart for chart in Chart for name in (chart, CHART_NAMES[chart])}
_CONTESTS: dict[str, Contest] = {"ag": "agility", "pw": "power"}
_MOVE_MARKS = ("ag", "pw", "dq", "c", "add 1", "tag", "hold")
_DAMAGE = {Effect.DAZED: 1, Effect.HURT: 2, Effect.DOWN: 3}

_MARK = re.compile(r"\(([^()]*)\)")
_NUMBERED = re.compile(r"(.*?)\s*[-‐‑‒–—−]?\s*(?<![0-9])([0-9]+)")
_BONUS = re.compile(r"\+?([0-9])")
_SPAN = re.compile(r"\+?([0-6])-([1-6])")
_PIN = re.compile(r"(?:pin)?([0-9]{1,2})\(([0-9])\)")
_CHOICE = re.compile(r"\(\s*ch\s*\)", re.IGNORECASE)
_OR = re.compile(r"(?<=[0-9)])\s*(?:or\b|/)|\sor\s", re.IGNORECASE)


@lru_cache(maxsize=512)  # each build is dealt a style's eighteen, and a roster has hundreds of builds
def read_move(text: str) -> Move:
    """Read an entry on offense."""
    if not _CHOICE.search(text):
        return _read_single(text)
    options = _OR.split(_CHOICE.sub("", text))
    if len(options) != 2:
        raise Refusal("(ch) needs two moves, as in “hip toss - 1 or suplex - 2 (pw) (ch)”.")
    return replace(_read_single(options[0]), other=_read_single(options[1]))


def _read_single(text: str) -> Move:
    body, marks = _split(text)
    if chart := _CHARTS.get(fold(body)):
        move = Move(CHART_NAMES[chart], chart=chart)
    elif rating := next((mark for mark in marks if _BONUS.fullmatch(mark) or _SPAN.fullmatch(mark)), None):
        marks.remove(rating)
        move = _read_finisher(tidy(body, "A finisher's name"), rating)
    else:
        move = Move(*_numbered(body, "“body slam - 2”, “IRON CLAW (+2)” or “into the ropes”"))
    _allow(marks, _MOVE_MARKS)
    if _CONTESTS.keys() <= set(marks):
        raise Refusal("A move takes (ag) or (pw), not both.")
    return replace(
        move,
        contest=next((_CONTESTS[mark] for mark in marks if mark in _CONTESTS), None),
        foul="dq" in marks,
        optional="c" in marks,
        spot="add1" in marks,
        team="tag" in marks or chart is Chart.DOUBLE_TEAM,
        hold="hold" in marks,
    )


def _read_finisher(name: str, rating: str) -> Move:
    if not (span := _SPAN.fullmatch(rating)):
        return Move(name, finisher=int(rating))
    if span[1] > span[2]:
        raise Refusal("A finisher's range runs from low to high, as in (1-3).")
    return Move(name, finisher=0, span=(int(span[1]), int(span[2])))


def read_guard(text: str) -> Guard:
    """Read an entry on defense. A Pin may repeat the card's rating, which `pin_in` finds."""
    body, marks = _split(_PIN.sub("pin", fold(text)) if pin_in(text) else text)
    _allow(marks, ("tag", "lv"))
    tag, leave = "tag" in marks, "lv" in marks
    if fold(body) == "pin":
        return Guard(Effect.PIN, tag=tag, leave=leave)
    name, level = _numbered(body, "“hurt - 2”, “Pin” or a counter such as “arm drag - 1”")
    if fold(name) not in _DAMAGE:
        if marks:
            raise Refusal("(tag) and (lv) go on dazed, hurt, down or Pin, not on a counter.")
        return Guard(Effect.COUNTER, level, name)
    effect = Effect(fold(name))
    if level != _DAMAGE[effect]:
        raise Refusal(f"That result is always “{effect} - {_DAMAGE[effect]}”.")
    return Guard(effect, level, tag=tag, leave=leave)


def pin_in(text: str) -> tuple[int, int] | None:
    """Return the numbers of a rating such as `Pin 5(2)` or `5 (2)`, if the text starts with one."""
    found = _PIN.match(fold(text))
    return (int(found[1]), int(found[2])) if found else None


def _split(text: str) -> tuple[str, list[str]]:
    marks = [fold(mark) for group in _MARK.findall(text) for mark in group.split(",")]
    return " ".join(_MARK.sub(" ", text).split()), marks


def _numbered(body: str, examples: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(body)
    if not found:
        raise Refusal(f"Write it like {examples}.")
    if found[2] not in ("1", "2", "3"):
        raise Refusal("Its level must be 1, 2 or 3.")
    return tidy(found[1], "A move's name"), int(found[2])


def _allow(marks: list[str], known: tuple[str, ...]) -> None:
    for mark in marks:
        if mark not in map(fold, known):
            raise Refusal(f"({mark}) is not a mark for that entry. Use {listed((f'({m})' for m in known), 'or')}.")


def move_text(move: Move, bonus: int = 0) -> str:
    """Print an entry on offense, with the card's own bonus added to a finisher's."""
    if move.other:
        return f"{move_text(replace(move, other=None), bonus)} or {move_text(move.other, bonus)} (ch)"
    if move.span:
        head = f"{move.name.upper()} ({move.span[0]}-{move.span[1]})" + (f" {bonus:+}" if bonus else "")
    elif move.finisher is not None:
        head = f"{move.name.upper()} ({move.finisher + bonus:+})"
    else:
        head = move.name if move.chart else f"{move.name} - {move.level}"
    team = move.team and move.chart is not Chart.DOUBLE_TEAM
    flags = (move.contest == "agility", move.contest == "power", move.foul, move.optional, move.spot, team, move.hold)
    return f"{head} ({') ('.join(compress(_MOVE_MARKS, flags))})" if any(flags) else head


def guard_text(guard: Guard) -> str:
    """Print an entry on defense."""
    head = "Pin" if guard.effect is Effect.PIN else f"{guard.name or guard.effect} - {guard.level}"
    return head + (" (tag)" if guard.tag else "") + (" (lv)" if guard.leave else "")
