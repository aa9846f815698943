"""The question put to the fighter whose post it is, and the reading of the answer."""

from collections.abc import Sequence

from bot.engine import forms
from bot.engine.errors import Refusal
from bot.engine.fights import Choice, Move, Prompt
from bot.engine.forms import Pick, PickField
from bot.engine.names import counted, listed
from bot.games.duel import bonuses, legal, moves, tactics
from bot.games.duel.legal import Play
from bot.games.duel.sheet import DuelBout, Form, kin_of
from bot.games.duel.state import DODGE_COST, FREE, MULTIPLIER, Action, Blow, Duel

FULL_FORCE = "full"
MOST_PULLS = 24  # with full force, the 25 picks that a list can hold
MOST_NAMED = 2  # hanging blows, beyond which a call would outgrow a phone
DODGES = (Action.DODGE, Action.REFLEXES)

_NOTES = {
    Action.SECOND_WIND: "Refill Attack and Dodge at no cost, once a duel, then move again.",
    Action.TRANSFORM: "Change form, keeping what you have spent, then move again.",
    Action.SHIFT: "Spend this post changing form, keeping what you have spent.",
    Action.HOWL: "Call for one ally, then move again.",
    Action.CALL: "Spend this post calling for one ally.",
    Action.FLEE: "Leave the duel, which counts as being beaten.",
}


def ask(bout: DuelBout, duel: Duel) -> Prompt:
    """Build the mover's prompt."""
    default = tactics.default_play(bout, duel)
    offered = tuple(
        Move(
            action.value,
            action.label,
            _note(bout, duel, plays),
            _fields(bout, duel, plays, default),
            free=action in FREE,
            warning=_warning(bout, duel, plays),
        )
        for action, plays in _by_action(bout, duel).items()
    )
    fields = next(move.fields for move in offered if move.key == default.action)
    choice = Choice(default.action.value, {field.key: field.value for field in fields})
    return Prompt(duel.seat, _situation(bout, duel, offered), offered, choice)


def read_choice(bout: DuelBout, duel: Duel, choice: Choice) -> Play:
    """Turn a choice into a play, or refuse one that is not on offer. A missing answer is its field's default."""
    offered = _by_action(bout, duel)
    if choice.move == Action.TRANSFORM and _has_shifted(bout, duel):
        return Play(Action.TRANSFORM)
    if choice.move not in offered:
        labels = listed((action.label for action in offered), "or")
        raise Refusal(f"{bout.entrants[duel.seat].name} cannot make that move now. Choose from {labels}.")
    plays = offered[Action(choice.move)]
    fields = _fields(bout, duel, plays, plays[0])
    if any(field.key not in choice.answers for field in fields):  # only then is the search for the default needed
        fields = _fields(bout, duel, plays, tactics.default_play(bout, duel))
    answers = forms.read(fields, choice.answers)
    foe = int(answers.get("target", answers.get("blow", plays[0].foe)))
    force = answers.get("force", FULL_FORCE)
    form = Form(answers.get("form", plays[0].form))
    return Play(plays[0].action, foe, form, None if force == FULL_FORCE else int(force))


def _has_shifted(bout: DuelBout, duel: Duel) -> bool:
    """Say whether the mover spent a post on their form. Stored duels of format 5 have a free change back from it."""
    return duel.mover.form is not Form.NATURAL and not kin_of(bout, duel.seat).forms


def blow_text(bout: DuelBout, blow: Blow) -> str:
    """Describe a hanging blow: whose, what kind and how hard."""
    return f"{bout.entrants[blow.attacker].name}'s {blow.strike} for {blow.damage}"


def _by_action(bout: DuelBout, duel: Duel) -> dict[Action, list[Play]]:
    offered: dict[Action, list[Play]] = {}
    for play in legal.plays(bout, duel):
        offered.setdefault(play.action, []).append(play)
    return {action: offered[action] for action in Action if action in offered}


def _situation(bout: DuelBout, duel: Duel, offered: Sequence[Move]) -> str:
    name = bout.entrants[duel.seat].name
    blows = duel.hanging(duel.seat)
    left = legal.stamina_after_hits(duel)
    sentences = [f"Round {duel.round} of {bout.settings.round_cap}."]
    if blows:
        hits = "the hit" if len(blows) == 1 else "the hits"
        hang = "hangs" if len(blows) == 1 else "hang"
        takers = [move.label for move in offered if not move.free and move.key not in (Action.DODGE, Action.FLEE)]
        cost = f"leaving {left} Stamina" if left else f"which would subdue {name}"
        named = listed(blow_text(bout, blow) for blow in blows)
        total = f"{len(blows)} blows, for {sum(blow.damage for blow in blows)} in all,"
        sentences.append(f"{named if len(blows) <= MOST_NAMED else total} {hang} over {name}.")
        sentences.append(f"{listed(takers)} {'takes' if len(takers) == 1 else 'take'} {hits} first, {cost}.")
        sentences.append(_dodging(duel, blows, any(move.key == Action.DODGE for move in offered)))
    else:
        sentences.append(f"No blow hangs over {name}.")
    if duel.tired:
        unless = ", unless Second Wind replaces the rest" if legal.has_second_wind(bout, duel, duel.seat) else ""
        sentences.append(f"{name} is out of {'Dodges' if duel.mover.attacks else 'Attacks'} and must rest{unless}.")
    elif left and legal.crushed_to_rest(bout, duel):
        sentences.append("Bone Crusher would drain the last Dodge, so being hit means resting.")
    return " ".join(filter(None, sentences))


def _dodging(duel: Duel, blows: Sequence[Blow], can_dodge: bool) -> str:
    if can_dodge:
        return "Only one can be dodged." if len(blows) > 1 else ""
    if duel.tired:
        return ""
    if Action.REFLEXES in duel.free_moves:
        return "This post's one dodge is used."
    return f"Dodging takes {counted(min(DODGE_COST[blow.strike] for blow in blows), 'Dodge')}, more than is left."


def _note(bout: DuelBout, duel: Duel, plays: Sequence[Play]) -> str:
    action, blows = plays[0].action, duel.hanging(duel.seat)
    if action in DODGES:
        return _dodge_note(duel, plays)
    if action in FREE or action is Action.FLEE:
        return _NOTES[action]
    taken = f"Take {sum(blow.damage for blow in blows)} damage. " if blows else ""
    left = legal.stamina_after_hits(duel)
    if not left:
        return f"{taken}It subdues you."
    if action in MULTIPLIER:
        low, *_, high = sorted(2 * [MULTIPLIER[action] * bonuses.damage(bout, duel, duel.seat, p.foe) for p in plays])
        last = " Your last Attack: a rest must follow." if duel.mover.attacks == 1 else ""
        return f"{taken}Strike for {low if low == high else f'{low} to {high}'}.{last}"
    if action in moves.STAMINA_CHANGE:
        return taken + _breath_note(bout, duel, action, left)
    return taken + _NOTES[action]


def _dodge_note(duel: Duel, plays: Sequence[Play]) -> str:
    blows = duel.hanging(duel.seat)
    costs = sorted({DODGE_COST[blow.strike] for blow in blows if any(play.foe == blow.attacker for play in plays)})
    spend = f"Spend {listed(map(str, costs), 'or')} Dodge to avoid {'the' if len(blows) == 1 else 'one'} blow"
    ending = ", then move again." if plays[0].action is Action.REFLEXES else "."
    return spend + ending + (" Your last: a rest must follow." if costs == [duel.mover.dodges] else "")


def _breath_note(bout: DuelBout, duel: Duel, action: Action, stamina: int) -> str:
    gain = min(moves.STAMINA_CHANGE[action], duel.mover.full_stamina - stamina)
    if action is Action.REST:
        return "Refill Attack and Dodge for 1 Stamina." if stamina > 1 else "Resting takes your last Stamina."
    if action is Action.QUICK_RECOVERY:
        return f"Refill Attack and Dodge{f' and regain {gain} Stamina' if gain else ' at no cost'}."
    limit = bout.settings.recover_limit
    uses = f" {counted(limit - duel.mover.recovers, 'use')} left." if limit else ""
    return ("Regain 1 Stamina." if gain else "Only waits, as your Stamina is full.") + uses


def _warning(bout: DuelBout, duel: Duel, plays: Sequence[Play]) -> str:
    name, action = bout.entrants[duel.seat].name, plays[0].action
    if action is Action.FLEE:
        return f"Fleeing takes {name} out of the duel, beaten."
    if action is Action.DODGE and not any(legal.stamina_after_hits(duel, play.foe) for play in plays):
        return f"Only one blow can be dodged, and what is left will subdue {name}."
    if action is Action.REST and (left := legal.stamina_after_hits(duel)) <= 1:
        return f"Resting costs 1 Stamina, so {name} will collapse." if left else f"{name} will be hit and subdued."
    return ""


def _fields(bout: DuelBout, duel: Duel, plays: Sequence[Play], default: Play) -> tuple[PickField, ...]:
    action = plays[0].action
    fields = []
    if action in MULTIPLIER:
        weakest = min(plays, key=lambda play: duel.fighters[play.foe].stamina)
        target = default if default in plays else weakest
        targets = tuple(_target(bout, duel, play) for play in plays)
        fields = [PickField("target", "Target", targets, str(target.foe)), _force(bout, duel, plays)]
    elif action in DODGES:
        blows = [blow for blow in duel.hanging(duel.seat) if Play(action, blow.attacker) in plays]
        attacker = default.foe if default in plays else max(blows, key=lambda blow: blow.damage).attacker
        picks = tuple(_blow(bout, duel, blow) for blow in blows)
        fields = [PickField("blow", "Blow to dodge", picks, str(attacker))]
    elif action in (Action.TRANSFORM, Action.SHIFT):
        form = default.form if default in plays else plays[0].form
        fields = [PickField("form", "Form", tuple(_form(bout, duel, play) for play in plays), form.value)]
    return tuple(field for field in fields if len(field.picks) > 1)


def _target(bout: DuelBout, duel: Duel, play: Play) -> Pick:
    foe = duel.fighters[play.foe]
    damage = MULTIPLIER[play.action] * bonuses.damage(bout, duel, duel.seat, play.foe)
    note = f"Hit for {damage}. Has {foe.stamina} Stamina and {counted(foe.dodges, 'Dodge')}."
    return Pick(str(play.foe), bout.entrants[play.foe].name, note)


def _force(bout: DuelBout, duel: Duel, plays: Sequence[Play]) -> PickField:
    most = max(bonuses.damage(bout, duel, duel.seat, play.foe) for play in plays)
    times = MULTIPLIER[plays[0].action]
    pulls = [Pick(str(used), f"Pull it to {used * times}") for used in range(min(most - 1, MOST_PULLS), 0, -1)]
    return PickField("force", "Pull the punch?", (Pick(FULL_FORCE, "Full force"), *pulls), FULL_FORCE)


def _blow(bout: DuelBout, duel: Duel, blow: Blow) -> Pick:
    left = legal.stamina_after_hits(duel, blow.attacker)
    after = f"leaves you {left} Stamina" if left else "subdues you"
    note = f"Costs {counted(DODGE_COST[blow.strike], 'Dodge')}. What still lands {after}."
    return Pick(str(blow.attacker), blow_text(bout, blow), note)


def _form(bout: DuelBout, duel: Duel, play: Play) -> Pick:
    after = duel.copy()
    moves.make(bout, after, play._replace(action=Action.TRANSFORM), [])  # which keeps the turn
    damage = max(bonuses.damage(bout, after, duel.seat, foe) for foe in duel.foes(duel.seat))
    drained = sum(legal.crush(bout, duel, blow) for blow in duel.hanging(duel.seat) if play.action is Action.SHIFT)
    note = f"Damage {damage}, with {counted(max(after.mover.dodges - drained, 0), 'Dodge')} left."
    return Pick(play.form.value, f"{play.form.capitalize()} form", note)
