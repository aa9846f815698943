"""Choosing, under seal, how to cheat in the next fight."""

from bot.engine.errors import Refusal
from bot.engine.fights import FightType
from bot.engine.forms import Answers, Field, Pick, PickField
from bot.engine.names import counted, listed
from bot.engine.schemes import Schemes
from bot.games.arena import fouls
from bot.games.arena.fouls import CREEDS, RECIPES, TRICKS, Offence
from bot.games.arena.script import SCRIPT
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import ArenaCareer, Faction, Gladiator

NONE = "none"


def _planned(sheet: Gladiator) -> dict[Offence, str]:
    names = {
        Offence.DRUG: RECIPES[sheet.draught].name if sheet.draught else "",
        Offence.FOUL: TRICKS[sheet.trick][0] if sheet.trick else "",
        Offence.REFUSAL: "No quarter" if sheet.no_quarter else "",
    }
    return {offence: name.lower() for offence, name in names.items() if name}


def _stakes(sheet: Gladiator, offence: Offence) -> str:
    return f"{fouls.risk(sheet, [offence])}% risk of a {fouls.days_banned(sheet, [offence])}-day ban"


def _fields(career: ArenaCareer) -> list[Field]:
    sheet, rules = career.sheet, career.settings
    if sheet.faction is Faction.GOOD_INC:
        faction = sheet.faction.called(rules)
        raise Refusal(f"Nobody in {faction} would dream of it. To cheat, change faction at /fighter edit.")
    creed = CREEDS[sheet.faction]
    drugs = (Pick(NONE, "No drug"), *(Pick(key, each.name, each.effect) for key, each in RECIPES.items()))
    tricks = (Pick(NONE, "No foul"), *(Pick(key, *words) for key, words in TRICKS.items()))
    harm = (
        f"Can kill in a {SCRIPT.called('Blood', rules.world)} challenge" if rules.death != "off" else "It never kills"
    )
    quarter = (
        Pick("accept", "Accept it"),
        Pick("refuse", "Refuse it", f"Strike a foe who has yielded. {harm}"),
    )
    spans = (
        Pick("once", "The next fight"),
        Pick("habit", "Every fight", "The drug and the foul, until you are caught or cannot pay"),
    )
    bill = f"{rules.money(creed.price)}, paid afterwards. {_stakes(sheet, Offence.DRUG)}"
    answer = f"Answers their first hit, and takes the initiative. {_stakes(sheet, Offence.FOUL)}"
    worst = f"The worst foul of all. {_stakes(sheet, Offence.REFUSAL)}"
    return [
        PickField("draught", "Drug", drugs, sheet.draught or NONE, bill),
        PickField("trick", "Foul", tricks, sheet.trick or NONE, answer),
        PickField("quarter", "If they surrender", quarter, "refuse" if sheet.no_quarter else "accept", worst),
        PickField("span", "For", spans, "habit" if sheet.habit else "once", creed.motto),
    ]


def _seal(career: ArenaCareer, answers: Answers) -> None:
    sheet, creed = career.sheet, CREEDS[career.sheet.faction]
    draught = next((key for key in RECIPES if key == answers["draught"]), None)
    if draught and (shortfall := career.shortfall(creed.price)):
        raise Refusal(f"{shortfall} A foul is free.")
    sheet.draught, sheet.trick = draught, next((key for key in TRICKS if key == answers["trick"]), None)
    sheet.no_quarter = answers["quarter"] == "refuse"
    sheet.habit = answers["span"] == "habit" and bool(sheet.draught or sheet.trick)
    if not (planned := _planned(sheet)):
        career.note(f"{career.name} will fight clean.")
        return
    career.note(f"{summary(career)}.")
    if draught:
        career.note(f"The apothecary takes {career.settings.money(creed.price)} after the fight.")
    usual, watched = fouls.risk(sheet, planned), fouls.risk(sheet, planned, watched=True)
    zealots = f", or {watched}% against {Faction.GOOD_INC.called(career.settings)}" if watched > usual else ""
    unsure = "" if set(planned) == {Offence.DRUG} else ", if it comes to that"
    career.note(f"Risk of being caught{unsure}: {usual}%{zealots.rstrip('.')}.")
    lost = "no experience" if creed.keeps_purse else "no purse, no experience"
    lesser, worst = planned.keys() - {Offence.REFUSAL}, fouls.days_banned(sheet, planned)
    ban = f"{counted(fouls.days_banned(sheet, lesser or planned), 'day')} out"
    ban += f" ({worst} after refusing a surrender)" if lesser and sheet.no_quarter else ""
    career.note(f"If caught: {ban}, {lost}, and a loss in the Ratio. The result stands.")
    if lesser:
        career.note(f"{sheet.faction.called(career.settings)}: {creed.motto}.")
    if sheet.no_quarter:
        fans = counted(abs(creed.refusal_fans), "fan")
        career.note(f"No quarter {'wins' if creed.refusal_fans > 0 else 'costs'} you {fans}.")


def summary(career: ArenaCareer) -> str:
    """Say what is planned, if it will count."""
    sheet = career.sheet
    if not (planned := _planned(sheet)) or sheet.faction is Faction.GOOD_INC:
        return ""
    if not sheet.habit:
        return f"Next fight: {listed(planned.values())}"
    once = planned.pop(Offence.REFUSAL, "")
    return f"Every fight: {listed(planned.values())}" + (f". Next fight: {once} too" if once else "")


def _warning(rules: Rules, kind: FightType) -> str:
    return "In this type a surrender can be refused, and that can kill." if fouls.can_kill(rules, kind.key) else ""


SCHEMES: Schemes[Gladiator, Rules] = Schemes(
    "Dirty tricks", lambda rules: rules.fouls, _fields, _seal, summary, _warning
)
