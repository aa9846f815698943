"""Sealing a choice for a fighter's next fight. Nobody else is shown it, a GM included."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.engine import forms
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page
from bot.engine.schemes import Schemes
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import careers, finding
from bot.league.fights.matches import Card
from bot.store import fighters
from bot.store.actions import Weight
from bot.store.fighters import Fighter
from bot.store.matches import Match, Phase


@dataclass(frozen=True, slots=True)
class Sealed:
    """What a player has just chosen, with its costs and risks."""

    fighter: Fighter
    label: str
    notes: Sequence[str]


def _rules(s: Session) -> Schemes[Any, Any]:
    if not s.league.schemes:
        raise Refusal(f"Everyone fights clean in {s.league.name}. A GM can change that in /league settings.")
    return s.league.schemes


@lookup
def candidates(s: Session, match_id: int) -> list[Fighter]:
    """Return the visitor's fighters in a match that is still to come or, if they have none in it, all who could be."""
    card = Card(s, s.record(Match, match_id))
    label = _rules(s).label
    if card.match.bout or card.match.over:
        raise Refusal(f"It is too late for match #{match_id}. For your next fight, press {label} in /me.")
    if seated := [card.fighters[seat] for seat in card.seats_of(s.user_id)]:
        return seated
    if card.match.status is not Phase.PROPOSED or (all(card.sides) and not card.match.lobby):
        raise Refusal(f"You have no fighter in {card.headline}. For your own next fight, press {label} in /me.")
    if not (owned := fighters.owned(s.db, s.league.id, s.user_id)):
        raise finding.NeedsFighter("You need a fighter first. Try /fighter create.", s.league.id)
    return owned


@lookup
def page(s: Session, fighter_id: int) -> Page:
    """Ask for the choice, showing what is sealed now."""
    fighter = finding.in_play(finding.own(s, fighter_id))
    rules = _rules(s)
    return Page(f"{rules.label}: {fighter.name}", tuple(rules.fields(careers.view(s, fighter))))


@action
def seal(act: Action, fighter_id: int, fights: int, typed: Answers) -> Sealed:
    """Keep a choice, unless the fighter has had more than `fights` since it was asked for."""
    fighter = finding.in_play(finding.own(act, fighter_id))
    rules = _rules(act)
    if fighter.fights != fights:
        raise Refusal(f"{fighter.name} has fought since, so nothing was sealed. Press {rules.label} in /me.")
    with careers.editing(act, fighter) as career:
        rules.seal(career, forms.read(rules.fields(career), typed))
    act.log(f"What {fighter.name} had sealed for the next fight.", Weight.SEALED)
    return Sealed(fighter, rules.label, career.notes)
