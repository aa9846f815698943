"""What the league may not do with a field of a sheet. A game says so with `Annotated[int, Marker.NOT_ADJUSTABLE]`."""

from enum import Flag, auto

from pydantic import BaseModel


class Marker(Flag):
    """A limit on one field. Join several with `|`. A field that odds or exports leave out needs a default."""

    NOT_ADJUSTABLE = auto()  # `/gm adjust` does not offer it, nor anything inside it
    HIDDEN_FROM_ODDS = auto()  # odds take its default, unless the public sheet gives it away
    NOT_EXPORTED = auto()  # an export leaves it off the sheets of players' fighters
    NOT_EXPORTED_IN_BOUTS = auto()  # and off those kept with matches, so no fight may depend on it


BOOKKEEPING = Marker.NOT_ADJUSTABLE | Marker.HIDDEN_FROM_ODDS
SECRET = BOOKKEEPING | Marker.NOT_EXPORTED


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
