"""Showing and changing a league's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.engine.errors import Refusal
from bot.engine.names import find, unknown
from bot.league.core import timers, values, zones
from bot.league.core.league import League
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.core.values import Slot
from bot.store import journal, leagues, outbox, title_roles

TEXT_LIMIT = 100


@dataclass(frozen=True, slots=True)
class Directory:
    """The names of a guild's text channels and roles, by id."""

    channels: Mapping[int, str] = field(default_factory=dict)
    roles: Mapping[int, str] = field(default_factory=dict)

    def for_setting(self, key: str) -> Mapping[int, str] | None:
        """Return what a setting chooses among, if it names a channel or a role."""
        return self.channels if key.endswith("_channel") else self.roles if key.endswith("_role") else None


def time_zones() -> list[str]:
    """Return the names of the time zones to choose from."""
    return zones.regions()


def time_zone(typed: str) -> str:
    """Find a time zone by its full name, its city, its abbreviation or its distance from UTC."""
    return zones.named(typed)


def all_slots(league: League) -> list[Slot]:
    """List the common settings and then the game's."""
    return [*values.slots(league.settings), *values.slots(league.rules)]


def slot_named(slots: list[Slot], typed: str, what: str, advice: str = "") -> Slot:
    """Find a slot by its key, however that is spaced."""
    for slot in slots:
        if values.loose(slot.key) == values.loose(typed):
            return slot
    raise unknown(typed, (slot.key for slot in slots), what, advice)


def _entity(typed: str, names: Mapping[int, str], what: str) -> int | None:
    """Find a channel or role by mention, id or name."""
    if values.loose(typed) in ("none", "off", ""):
        return None
    by_id = {str(key): key for key in names}
    return by_id.get(typed.strip("<#@&> ")) or find(typed.lstrip("#@ "), {n: key for key, n in names.items()}, what)


@lookup
def overview(s: Session) -> League:
    """Return the league, for a GM to read its settings."""
    s.require_gm()
    return s.league


@action
def change(act: Action, key: str, typed: str, directory: Directory) -> str:
    """Set one setting, or put it back with "default". Return what was done."""
    act.require_gm()
    league = act.league
    slot = slot_named(all_slots(league), key, f"setting in {league.game.title}", "See /league settings.")
    names = directory.for_setting(slot.key)
    if len(typed) > TEXT_LIMIT:
        raise Refusal(f"A setting's value can have up to {TEXT_LIMIT} characters.")
    if values.loose(typed) == "default" and "default" not in slot.words:
        value = slot.info.default
    elif names is not None:
        value = _entity(typed, names, slot.key.rpartition("_")[2])
    else:
        value = time_zone(typed) if slot.key == "timezone" else slot.read(typed)
    model = league.settings if slot.key in type(league.settings).model_fields else league.rules
    changed, value = values.changed(model, slot, value)
    if model is league.rules and (objection := changed.objection(slot.key)):
        raise Refusal(objection)
    leagues.put_setting(act.db, league.id, slot.key, value)
    act.enter(league.id)
    journal.stop(act.db)  # undoing a setting must leave what happened under it
    if slot.key == "timezone" or model is league.rules:
        timers.redate(act)
    outbox.retry(act.db, act.now, league.row.guild_id)
    title_roles.look_again(act.db, league.row.guild_id)
    shown = names[value] if names and isinstance(value, int) else values.shown(value)
    summary = f"Set {slot.key} to {zones.said_back(shown, act.now) if slot.key == 'timezone' else shown}."
    act.rule(summary)
    return summary
