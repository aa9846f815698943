"""Reading typed text into the fields of a settings model or a sheet."""

from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal, get_args, get_origin

from annotated_types import Ge, Le
from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from bot.engine.content import complaint
from bot.engine.errors import Refusal
from bot.engine.markers import Marker, marked
from bot.engine.names import fold, listed
from bot.engine.world import SHIPPED, World

_SWITCH = {"on": True, "off": False}
_OTHER_WORDS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


@dataclass(frozen=True, slots=True)
class Slot:
    """A plain field of a model, by its dotted path."""

    key: str
    info: FieldInfo
    value: object

    @property
    def words(self) -> dict[str, object]:
        """The values that it can take, by how they are typed, if they can be listed."""
        shape = self.info.annotation
        if shape is bool:
            return dict(_SWITCH)
        if get_origin(shape) is Literal:
            return {str(value): value for value in get_args(shape)}
        if isinstance(shape, type) and issubclass(shape, Enum):
            return {str(member.value): member.value for member in shape}
        return {}

    @property
    def range(self) -> str:
        """What it accepts, in words."""
        low = next((limit.ge for limit in self.info.metadata if isinstance(limit, Ge)), None)
        high = next((limit.le for limit in self.info.metadata if isinstance(limit, Le)), None)
        if self.words:
            return listed(self.words, "or")
        return f"{low} to {high}" if low is not None and high is not None else ""

    def read(self, typed: str) -> object:
        """Turn typed text into a value for the model to validate."""
        if isinstance(self.value, tuple | list):
            parts = [part.strip(" %") for part in typed.split(",") if part.strip()]
            if isinstance(self.value, tuple) and len(parts) != len(self.value):
                raise Refusal(
                    f"{self.key} takes {len(self.value)} values with commas between, as in {shown(self.value)}."
                )
            return parts
        if not self.words:
            return typed.strip().replace("−", "-") if isinstance(self.value, int) else " ".join(typed.split())
        words = {loose(word): value for word, value in self.words.items()}
        for word in (loose(typed), _OTHER_WORDS.get(loose(typed))):
            if word in words:
                return words[word]
        raise Refusal(f"{self.key} can be {self.range}.")


def loose(key: str) -> str:
    """Fold a key, whether it is typed with spaces, hyphens or underscores."""
    return fold(key.replace("_", " ").replace("-", " "))


def shown(value: object) -> str:
    """Write a value as it would be typed."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple | list):
        return ", ".join(map(str, value)) or "none"
    return "none" if value is None else str(value)


def _is_plain(value: object) -> bool:
    """Say whether a value can be typed on one line: a word, a number, or several with commas between them."""
    parts = value if isinstance(value, tuple | list) else [value]
    return all(isinstance(part, int | float | str | None) for part in parts)


def slots(model: BaseModel, prefix: str = "") -> list[Slot]:
    """List a model's plain fields, and those of the models inside it."""
    found: list[Slot] = []
    fixed = marked(type(model), Marker.NOT_ADJUSTABLE)
    for name, info in type(model).model_fields.items():
        if name in fixed:
            continue
        value = getattr(model, name)
        if isinstance(value, BaseModel):
            found += slots(value, f"{prefix}{name}.")
        elif _is_plain(value):
            found.append(Slot(prefix + name, info, value))
    return found


def changed(model: BaseModel, slot: Slot, value: object, world: World = SHIPPED) -> tuple[Any, object]:
    """Return a valid copy of a model with one slot set, and the value as the model took it."""
    data = inner = model.model_dump()
    *path, name = slot.key.split(".")
    for part in path:
        inner = inner[part]
    inner[name] = value
    try:
        copy = type(model).model_validate(data, context=world)
    except ValidationError as error:
        raise Refusal(complaint(error) + (f" It takes {slot.range}." if slot.range else "")) from None
    return copy, next(each.value for each in slots(copy) if each.key == slot.key)
