"""What the announcers remember: the last meeting, the series, the new finisher and the title's past."""

from bot.engine import angles
from bot.engine.angles import Angle
from bot.games.wrestling.booth import Booth, the
from bot.games.wrestling.cards import Move

RECALLED = 60  # percent of broadcasts that open on the past, where there is something else to open on
_RIVALRY = ("rematch", "series", "level")


def _remark(booth: Booth, angle: Angle, **more: object) -> None:
    booth.remark(angle.deck, angle.a, angle.b, **{**angle.facts, **more})


def of_the_title(booth: Booth, *, sometimes: bool) -> bool:
    """Speak of the reign, or of a former champion. Say if anything was told."""
    found = angles.of_the_title(booth.bout)
    if not found or (sometimes and not booth.dice.chance(RECALLED)):
        return False
    _remark(booth, booth.dice.pick(found))
    return True


def set_scene(booth: Booth) -> bool:
    """Speak of what is true of this match alone. Say if there was anything."""
    angle = angles.before(booth.bout, booth.dice, booth.narrator.book)
    if not angle or (angle.topic in _RIVALRY and not booth.dice.chance(RECALLED)):
        return False
    if angle.topic != "changed":
        _remark(booth, angle)
    elif finisher := booth.bout.entrants[angle.a].sheet.finisher:
        _remark(booth, angle, old=the(Move(str(angle.facts["old"]))), finisher=the(finisher))
    return True


def sum_up(booth: Booth, side: int) -> bool:
    """Say what a win does to a streak or a record. Say if it did anything."""
    if angle := angles.after(booth.bout, side, booth.narrator.book):
        _remark(booth, angle)
    return bool(angle)


def mourn(booth: Booth, side: int) -> bool:
    """Sum up the reign that a side has ended. Say if there was one."""
    if angle := angles.reign_ended(booth.bout, side):
        _remark(booth, angle)
    return bool(angle)
