"""The types of match, and how each departs from one against one."""

from dataclasses import dataclass

from bot.engine.fights import FightType, Finish
from bot.games.wrestling.cards import Chart
from bot.games.wrestling.settings import STAMINA_RANGE

MINUTES = (1, 120)
GRACE = 20  # so that nobody pays for a ladder match and sees no ladder

_DRAWS = (Finish("time limit", drawn=True, timed=True), Finish("no contest", drawn=True))
_FALLS = (Finish("pinfall"), Finish("submission"))
_RULINGS = (Finish("count-out", takes_title=False), Finish("disqualification", takes_title=False))
_LAWFUL, _LAWLESS = (*_FALLS, *_RULINGS, *_DRAWS), (*_FALLS, *_DRAWS)


@dataclass(frozen=True, slots=True)
class Stipulation:
    """A type's rules. `voices` are the topics whose decks stand in for the usual ones, the first that has one."""

    kind: FightType
    lawless: bool = True  # no count-out or disqualification
    risky: bool = False  # a bigger purse, and more injuries
    caged: bool = False  # managers are barred, and `cage_pins` applies
    walled: bool = False  # nobody leaves the ring
    counted: bool = True  # a referee counts the falls, so a manager can distract him
    hazard: str = ""  # what some throws send a wrestler into
    throws: tuple[Chart, ...] = ()  # which
    grace: int = 0  # exchanges before anyone can lose
    seconds: int = 18  # on the clock, for each exchange
    voices: tuple[str, ...] = ()


def _two_sides(key: str, label: str, note: str, per_side: tuple[int, int], finishes: tuple[Finish, ...]) -> FightType:
    return FightType(
        key, label, note, (2, 2), per_side, 2 * per_side[1], MINUTES, STAMINA_RANGE, finishes=finishes, worked=True
    )


def _every_side(key: str, label: str, note: str, sides: tuple[int, int], finishes: tuple[Finish, ...]) -> FightType:
    return FightType(key, label, note, sides, (1, 1), sides[1], MINUTES, finishes=finishes, worked=True)


def _in_a_cage(kind: FightType, grace: int = 0, *voices: str) -> Stipulation:
    return Stipulation(
        kind, risky=True, caged=True, walled=True, hazard="cage", throws=(Chart.RING,), grace=grace, voices=voices
    )


_RISK = "a bigger purse and more injuries"
_ALL = (
    Stipulation(_two_sides("singles", "Singles", "One against one, one fall", (1, 1), _LAWFUL), lawless=False),
    Stipulation(
        _two_sides("tag", "Tag team", "Two to four a side, who tag in and out", (2, 4), _LAWFUL), lawless=False
    ),
    _in_a_cage(_two_sides("cage", "Steel cage", f"No count-out or disqualification; {_RISK}", (1, 1), _LAWLESS)),
    Stipulation(_two_sides("no-dq", "No disqualification", f"Anything goes; {_RISK}", (1, 1), _LAWLESS), risky=True),
    Stipulation(
        _every_side("triple-threat", "Triple threat", "Three at once, and the first fall wins", (3, 3), _LAWLESS),
        grace=GRACE,
        voices=("melee",),
    ),
    Stipulation(
        _every_side("four-way", "Four-way", "Four at once, and the first fall wins", (4, 4), _LAWLESS),
        grace=GRACE,
        voices=("melee",),
    ),
    Stipulation(
        FightType(
            "battle-royal",
            "Battle royal",
            "Up to 30; over the top rope and you are out",
            sides=(3, 30),
            most=30,
            worked=True,
            all_comers=True,
        ),
        walled=True,
        counted=False,
        seconds=9,
        voices=("royal",),
    ),
    Stipulation(
        _every_side("ladder", "Ladder", f"Two to six climb for the prize; {_RISK}", (2, 6), _DRAWS),
        risky=True,
        counted=False,
        hazard="ladder",
        throws=(Chart.TURNBUCKLE,),
        grace=GRACE,
        voices=("ladder", "melee"),
    ),
    Stipulation(
        _two_sides("barbed-wire", "Barbed wire", f"Wire in place of the ropes; {_RISK}", (1, 1), _LAWLESS),
        risky=True,
        walled=True,
        hazard="wire",
        throws=(Chart.ROPES, Chart.RING),
        grace=GRACE,
        voices=("wire",),
    ),
    _in_a_cage(
        _two_sides("tag-cage", "Tag team cage", f"Two teams locked in; {_RISK}", (2, 4), _LAWLESS), GRACE, "caged"
    ),
    Stipulation(
        FightType(
            "handicap",
            "Handicap",
            "One side is outnumbered, by up to four to one",
            per_side=(1, 4),
            most=7,
            minutes=MINUTES,
            finishes=_LAWFUL,
            worked=True,
            uneven=True,
        ),
        lawless=False,
        voices=("handicap",),
    ),
)

STIPULATIONS = {each.kind.key: each for each in _ALL}
TYPES = tuple(each.kind for each in _ALL)
RISKY_TYPES = tuple(each.kind.key for each in _ALL if each.risky)
