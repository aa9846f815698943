"""Spending experience on moves."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from bot.engine.careers import Consent, Offer
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Pick, PickField, TextField
from bot.engine.names import NAME_LIMIT
from bot.games.wrestling.cards import Move, entries, with_move
from bot.games.wrestling.editor import name_clash
from bot.games.wrestling.notation import move_text
from bot.games.wrestling.sheet import Wrestler, WrestlingCareer
from bot.games.wrestling.talent import trainable
from bot.games.wrestling.weeks import CYCLE


@dataclass(frozen=True)
class Lesson:
    """A way to improve one entry of the offense: with a new move, a Spot move, or both."""

    label: str
    detail: str
    experience: int
    fits: Callable[[Move, date], bool]
    new: bool = False
    spot: bool = False


def _practised(move: Move, today: date) -> bool:
    return move.regular and not move.spot and (move.learned is None or move.learned + CYCLE <= today)


LESSONS = {
    "new-move": Lesson(
        "Learn a move",
        "Replaces a move with one that hits a level harder",
        2,
        lambda move, _: trainable(move),
        new=True,
    ),
    "spot-upgrade": Lesson(
        "Make a move a Spot move",
        "A move that you have had for four weeks also costs the opponent {point}",
        3,
        _practised,
        spot=True,
    ),
    "spot-move": Lesson(
        "Learn a Spot move outright",
        "A new move that hits a level harder and also costs the opponent {point}, without the wait",
        7,
        lambda move, _: trainable(move),
        new=True,
        spot=True,
    ),
}
_NAMING = (
    TextField("name", "Name of the new move", NAME_LIMIT),
    PickField("manner", "Kind of move", (Pick("hit", "A strike, throw or dive"), Pick("hold", "A hold")), "hit"),
)


def refund(sheet: Wrestler) -> int:
    """Return the experience that it takes to learn a card's learned moves again."""
    new, spot = LESSONS["new-move"].experience, LESSONS["spot-upgrade"].experience
    return sum(new * move.trained + spot * move.spot for move in sheet.moves if move.learned)


def too_dear(career: WrestlingCareer, experience: int) -> str:
    """Say why a cost in experience is out of reach, or nothing if it is not."""
    if experience <= career.sheet.experience:
        return ""
    return f"That takes {experience} experience and {career.name} has {career.sheet.experience}."


def offers(career: WrestlingCareer) -> list[Offer]:
    """Offer each lesson, for the moves that it fits."""
    return [_offer(career, key, lesson) for key, lesson in LESSONS.items()]


def _offer(career: WrestlingCareer, key: str, lesson: Lesson) -> Offer:
    sheet, most = career.sheet, career.settings.spot_moves
    slots = {f"{e[0]}-{e[1]}": e for e in entries(sheet.offense) if lesson.fits(e[2], career.today)}

    def take(answers: Answers) -> None:
        if answers["slot"] not in slots:
            raise Refusal(f"{career.name} has since trained the move that this was to replace, so it cannot be learnt.")
        level, face, move = slots[answers["slot"]]
        others = (other.name for other in sheet.moves if other is not move)
        if lesson.new and (clash := name_clash(answers["name"], others)):
            raise Refusal(clash)
        move = replace(move, spot=lesson.spot, learned=career.today)
        if lesson.new:
            move = replace(
                move, name=answers["name"], level=move.level + 1, hold=answers["manner"] == "hold", trained=True
            )
        sheet.experience -= lesson.experience
        sheet.offense = with_move(sheet.offense, level, face, move)
        career.note(f"level {level} offense now has {move_text(move)}")

    if lesson.spot and not most:
        closed = "This league trains no Spot moves."
    elif lesson.spot and sum(move.spot and move.learned is not None for move in sheet.moves) >= most:
        closed = f"Training can put no more Spot moves on this card: the limit is {most}."
    else:
        closed = too_dear(career, lesson.experience) if slots else "No move on the card is ready for that."
    picks = tuple(
        Pick(slot, move_text(move), f"Level {level}, on a {face}") for slot, (level, face, move) in slots.items()
    )
    fields = (PickField("slot", "Move on the card", picks), *(_NAMING if lesson.new else ()))
    return Offer(
        key,
        "Moves",
        lesson.label,
        lesson.detail.format(point=career.settings.fatigue_point),
        take,
        cost=f"{lesson.experience} experience",
        closed=closed,
        fields=fields if slots else (),
        consent=Consent.GM if lesson.new and lesson.spot else Consent.NOBODY,
    )
