"""The House table."""

from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from pydantic import Field, field_validator

from bot.engine.game import opponents
from bot.engine.names import NAME_LIMIT
from bot.engine.tables import Cast, Opponent, Words, as_on
from bot.engine.world import World
from bot.games.wrestling.builder import HOUSE, WEIGHT_NOTE, assemble
from bot.games.wrestling.editor import finisher_name
from bot.games.wrestling.sheet import Alignment, Wrestler
from bot.games.wrestling.talent import ATTRIBUTES, FINISHES, FLAWS, MERITS, MOST_FLAWS, STYLES, first_offense

if TYPE_CHECKING:
    StyleKey: TypeAlias = str
    FinishKey: TypeAlias = str
    MeritKey: TypeAlias = str
    FlawKey: TypeAlias = str
    SideKey: TypeAlias = str
else:
    StyleKey, FinishKey = Literal[*STYLES], Literal["", *FINISHES]
    MeritKey, FlawKey = Literal[*map(str, MERITS)], Literal[*map(str, FLAWS)]
    SideKey = Literal["", *Alignment.__args__]

_AS_ON_THE_SHEET = ("push_level", "nickname", "hometown", "theme")
_column = partial(as_on, Wrestler)


def _attribute(key: str) -> Any:
    return _column(key, ATTRIBUTES[key].note)


class Regular(Opponent):
    """A row of House. No Talent is counted."""

    style: StyleKey = Field(next(iter(STYLES)), description="Picks their moves")
    push_level: int = _column("push_level", "How high on the card they are")
    weight: int = _column("weight", f"In pounds. {WEIGHT_NOTE}")
    strength: int = _attribute("strength")
    agility: int = _attribute("agility")
    toughness: int = _attribute("toughness")
    technique: int = _attribute("technique")
    intelligence: int = _attribute("intelligence")
    savvy: int = _attribute("savvy")
    merits: tuple[MeritKey, ...] = Field((), description="Their Merits")
    flaws: tuple[FlawKey, ...] = Field((), description=f"Up to {MOST_FLAWS} Flaws")
    finisher: Words = Field("", max_length=NAME_LIMIT, description="Its name. Blank is their style's")
    finish: FinishKey = Field("", description="What kind of finisher it is. Blank is their style's")
    nickname: Words = _column("nickname", "For their entrance")
    hometown: Words = _column("hometown", "For their entrance")
    theme: Words = _column("theme", "The name of their music")
    alignment: SideKey = Field("", description="How the crowd takes them. Blank goes by their style")

    @field_validator("flaws")
    @classmethod
    def _few(cls, flaws: tuple[str, ...]) -> tuple[str, ...]:
        if len(set(flaws)) > MOST_FLAWS:
            raise ValueError(f"can be {MOST_FLAWS} at most")
        return flaws


def _sheet(row: Regular, _world: World) -> Wrestler:
    answers = {key: ",".join(value) if isinstance(value, tuple) else str(value) for key, value in row.build.items()}
    rest = {key: getattr(row, key) for key in _AS_ON_THE_SHEET}
    return assemble(answers).model_copy(update=rest | {"alignment": row.alignment or None})


def _cells(sheet: Wrestler) -> dict[str, Any]:
    name = finisher_name(sheet)
    kinds = (kind for kind in FINISHES if first_offense(sheet.style, name, kind, 0)[2][-1] == sheet.finisher)
    return {key: value for key, value in sheet if key in Regular.model_fields} | {
        "merits": tuple(trait.value for trait in sheet.traits if trait in MERITS),
        "flaws": tuple(trait.value for trait in sheet.traits if trait in FLAWS)[:MOST_FLAWS],
        "finisher": name[:NAME_LIMIT],
        "finish": next(kinds, ""),
        "alignment": sheet.alignment or "",
    }


REGULARS = opponents("House", "The wrestlers whom anyone can challenge.", Regular, HOUSE, Cast(_sheet, _cells))
