from typing import Annotated

from pydantic import Field

from bot.engine.content import Sheet
from bot.engine.markers import BOOKKEEPING, Marker, marked


class Boxer(Sheet):
    reach: int = Field(70, ge=60)
    stance: Annotated[str, Marker.NOT_ADJUSTABLE] = "orthodox"
    plan: Annotated[str, Marker.HIDDEN_FROM_ODDS, Marker.NOT_EXPORTED] = "jab"
    rounds: Annotated[int, BOOKKEEPING] = Field(0, ge=0)


def test_each_marker_lists_its_own_fields():
    assert [marked(Boxer, marker) for marker in Marker] == [("stance", "rounds"), ("plan", "rounds"), ("plan",), ()]
