"""Changing a title: its name, its rank, its division and who is in that."""

from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.fights import Belt
from bot.engine.names import fold, listed
from bot.engine.story import Pronouns
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action
from bot.league.fighters import divisions, titles
from bot.league.fights import booking
from bot.league.gm.titles import free_name, read_belt
from bot.store import fighters, journal
from bot.store.fighters import Fighter
from bot.store.titles import Title

MOST_NAMED = 100


@dataclass(frozen=True, slots=True)
class TitleEdit:
    """What a GM typed. `add` and `remove` name fighters, or all those of one pronoun, such as she/her."""

    name: str = ""
    kind: str = ""
    division: str = ""
    add: str = ""
    remove: str = ""
    reason: str = ""


def _rank(act: Action, title: Title, typed: str) -> str:
    belt = read_belt(act, typed)
    if (belt is Belt.TAG) != (title.belt is Belt.TAG) and titles.holders(act, title):
        raise Refusal(f"{title.name} must be vacant to pass between teams and single fighters. Use /gm title vacate.")
    title.belt = belt
    return f"It is a {belt} title."


def _shift(act: Action, fighter: Fighter, out_of: str, into: str) -> None:
    kept = [name for name in divisions.of(fighter) if fold(name) != fold(out_of)]
    divisions.put(fighter, [*kept, into] if into else kept)
    act.touch(fighter)


def _divide(act: Action, title: Title, typed: str) -> str:
    """Move a title to a division, which its champions join. A division's last title renames it, or ends it."""
    before, known = title.division, divisions.in_league(act)
    title.division = "" if fold(typed) == divisions.OPEN else divisions.read(act, typed)
    act.db.save(title)
    if before and before not in divisions.in_league(act):
        for fighter in fighters.roster(act.db, act.league.id):
            if divisions.belongs(fighter, before):
                _shift(act, fighter, before, "" if title.division in known else title.division)
    for champion in titles.holders(act, title) if title.division else ():
        _shift(act, champion, "", title.division)
    return f"It belongs to the {title.division} division." if title.division else "It is open to all."


def _named(s: Session, typed: str) -> list[Fighter]:
    players = [row for row in fighters.roster(s.db, s.league.id) if not row.of_the_house]
    if pronouns := next((each for each in Pronouns if each.label == typed.lower()), None):
        found = [row for row in players if row.pronouns is pronouns]
    else:
        found = booking.side(s, typed, MOST_NAMED)
    if not found or any(row not in players for row in found):
        raise Refusal("Name one or more of the players' fighters who are in the league now. See /roster.")
    return list({row.id: row for row in found}.values())


def _regroup(act: Action, title: Title, typed: str, *, joining: bool) -> str:
    if not title.division:
        raise Refusal(f"{title.name} is open to all. Give it a division first, with the division option.")
    moved = _named(act, typed)
    for fighter in moved:
        _shift(act, fighter, title.division, title.division if joining else "")
    return f"{'Into' if joining else 'Out of'} the {title.division} division: {listed(row.name for row in moved)}."


@action
def edit(act: Action, title_name: str, typed: TitleEdit) -> str:
    """Change a title, keeping its lineage. Return what was done."""
    act.require_gm()
    title, done = titles.named(act, title_name), []
    edited = f"Edited {title.name}."
    if typed.name:
        title.name = free_name(act, typed.name, title)
        title.key = fold(title.name)
        done.append(f"It is now called {title.name}.")
    done += [_rank(act, title, typed.kind)] if typed.kind else []
    done += [_divide(act, title, typed.division)] if typed.division else []
    done += [_regroup(act, title, typed.add, joining=True)] if typed.add else []
    done += [_regroup(act, title, typed.remove, joining=False)] if typed.remove else []
    if not done:
        raise Refusal("Give something to change: a name, a kind, a division, or fighters to add or remove.")
    act.db.save(title)
    if not typed.kind:  # only its rank has a part in results
        journal.set_apart(act.db, act.entry.id)
    summary = act.rule(" ".join([edited, *done]), typed.reason, about=titles.holders(act, title))
    advice = " Players join it in /fighter edit, or you can put them in with the add option."
    return summary + (advice if typed.division and title.division and not typed.add else "")
