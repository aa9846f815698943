"""How a notice from the outbox becomes a message."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeAlias, TypeVar

from bot.engine.display import Picture
from bot.league.core.context import Visit
from bot.league.core.notices import Notice
from bot.ui.kit.funnel import report
from bot.ui.kit.posts import Post, Upload
from bot.ui.pictures import painters

N = TypeVar("N", bound=Notice)


class Manner(Enum):
    """What becomes of the message that was last sent under the same key."""

    EDIT = auto()  # or else post a new one
    EDIT_ONLY = auto()
    REPLACE = auto()  # delete it, and post anew at the bottom


@dataclass(frozen=True, slots=True)
class Revision:
    """A message that stands in for an earlier one. With no post, `REPLACE` only removes that."""

    key: str
    post: Post | None
    manner: Manner = Manner.EDIT
    stub: Post | None = None  # what `REPLACE` leaves of a message that someone may have opened a modal from


Renderer: TypeAlias = Callable[[Visit, N], Awaitable[Post | Revision]]

RENDERERS: dict[type[Notice], Renderer[Any]] = {}


def renders(kind: type[N]) -> Callable[[Renderer[N]], Renderer[N]]:
    """Declare how a kind of notice is shown. A `Refusal` means that there is no longer anything to show."""

    def declare(renderer: Renderer[N]) -> Renderer[N]:
        RENDERERS[kind] = renderer
        return renderer

    return declare


async def painted(who: Visit, picture: Picture | None, name: str = "picture.png") -> Upload | None:
    """Have the worker paint a picture. The text is worth posting even if that fails."""
    try:
        return Upload(name, await who.office.worker.run(painters.paint, picture), picture.alt) if picture else None
    except Exception as error:
        report(error, "painting a picture")
        return None
