"""What the league may not do with a field of a sheet. A game says so with `Annotated[int, Marker.NOT_ADJUSTABLE]`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Flag, auto
from typing import Any

from pydantic import BaseModel


class Marker(Flag):
    """A limit on one field. Join several with `|`. A field that odds or exports leave out needs a default."""

    NOT_ADJUSTABLE = auto()  # `/gm adjust` does not offer it, nor anything inside it
    HIDDEN_FROM_ODDS = auto()  # odds take its default, unless the public sheet gives it away
    NOT_EXPORTED = auto()  # an export leaves it off the sheets of players' fighters
    NOT_EXPORTED_IN_BOUTS = auto()  # and off those kept with matches, so no fight may depend on it


BOOKKEEPING = Marker.NOT_ADJUSTABLE | Marker.HIDDEN_FROM_ODDS
SECRET = BOOKKEEPING | Marker.NOT_EXPORTED


@dataclass(frozen=True, slots=True)
class Typed:
    """How a GM types a field, in the sheet's own terms. It does not limit what is already stored."""

    least: int | None = None
    most: int | Callable[[Any], int] | None = None  # for a list, its length. It may depend on the sheet
    decimals: int = 0  # 2 for a number that is stored in hundredths
    called: Callable[[Any, Any], str] | None = None  # a value's name, given the league's rules
    among: Callable[[Any], Iterable[object]] | None = None  # the values that a league's rules offer


def marked(model: type[BaseModel], marker: Marker) -> tuple[str, ...]:
    """Name the fields of a model that carry a marker, in their order.

    A game from outside that has no markers may still say `repr=False` for `BOOKKEEPING`.
    """
    return tuple(
        name
        for name, info in model.model_fields.items()
        if any(isinstance(each, Marker) and marker in each for each in info.metadata)
        or (not info.repr and marker in (Marker.NOT_ADJUSTABLE if info.is_required() else BOOKKEEPING))
    )
