"""What money buys: a lifestyle, hospital, a manager, stratagems and experience."""

from collections.abc import Callable, Iterator

from bot.engine.careers import Consent, Offer, Stall
from bot.engine.forms import Answers, Pick, PickField
from bot.engine.names import counted
from bot.games.wrestling import weeks
from bot.games.wrestling.settings import buys_experience
from bot.games.wrestling.sheet import STANDARD_UPKEEP, Stratagem, WrestlingCareer

HOSPITAL = 1000
EXPERIENCE = 1000
STRATAGEMS = {
    Stratagem.AMBUSH: ("Ambush", "Strike before the bell: {point}, and you open on level 3", 1),
    Stratagem.HIDDEN_OBJECT: ("Hidden object", "Once they tire, an unseen shot: blood, {point} and a pin roll", 1),
    Stratagem.REFEREE_DOUBLE: ("Referee double", "A lookalike counts fast: +1 to all of their pin rolls", 4),
}


def setting(career: WrestlingCareer, note: str, **changes: object) -> Callable[[Answers], None]:
    """Make the `take` of an offer that sets fields of the sheet."""

    def take(_answers: Answers) -> None:
        for field, value in changes.items():
            setattr(career.sheet, field, value)
        career.note(note)

    return take


def stall(career: WrestlingCareer) -> Stall:
    """List the shop. Without money it has no prices and no lifestyles."""
    offers = [*experience(career), _hospital(career), *_managers(career), *_stratagems(career), *_lifestyles(career)]
    upkeep = f"Upkeep is {career.settings.cash(career.sheet.lifestyle)} a week"
    return Stall(upkeep if career.currency else "This league runs without money", offers)


def experience(career: WrestlingCareer) -> Iterator[Offer]:
    """Offer experience, where it is bought."""
    for points in (1, 2, 5) if buys_experience(career.settings) else ():
        total = career.sheet.experience + points
        take = setting(career, f"+{points} experience, now {total}", experience=total)
        detail = f"Time in the gym, to spend at /fighter train. You have {career.sheet.experience}"
        yield Offer(
            f"experience-{points}", "Experience", f"{points} experience", detail, take, EXPERIENCE * points, "training"
        )


def _lifestyles(career: WrestlingCareer) -> Iterator[Offer]:
    cash = career.settings.cash
    names = {0: "Sleeping in the car", 250: "Cheap motels", STANDARD_UPKEEP: "Ordinary life"}
    for upkeep in weeks.LIFESTYLES if career.currency else ():
        yield Offer(
            f"lifestyle-{upkeep}",
            "Lifestyle",
            f"{names.get(upkeep, 'Luxury')}, {cash(upkeep)} a week",
            f"Each week from Monday: {weeks.living(upkeep)}",
            setting(career, f"upkeep is {cash(upkeep)} a week from Monday", lifestyle=upkeep),
            closed="That is the current lifestyle." if upkeep == career.sheet.lifestyle else "",
        )


def _hospital(career: WrestlingCareer) -> Offer:
    sheet, until = career.sheet, career.today + weeks.WEEK
    closed = ""
    if weeks.in_hospital(career):
        closed = f"{career.name} is already in hospital."
    elif not sheet.injuries:
        closed = f"{career.name} has no injury that a hospital can treat."
    elif career.committed:
        closed = f"{career.name} has a match to wrestle first."
    healed = counted(weeks.healing(sheet, nursed=True), "injury", "injuries")
    detail = f"Heals {healed} on Monday{' and covers upkeep' if career.currency else ''}. No matches for seven days"
    take = setting(career, f"in hospital until {weeks.day(until)}", hospital_until=until)
    price = HOSPITAL if career.currency else 0
    return Offer("hospital", "Health", "A week in hospital", detail, take, price, "hospital", closed=closed)


def _management(career: WrestlingCareer) -> str:
    cash, cut = career.settings.cash, career.settings.manager_cut
    money = (
        f"A manager takes {f'{cut}%' if cut else 'none'} of wages and purses, and pays a licence every four weeks: "
        f"{cash(weeks.LICENCE)}, and {cash(weeks.LICENCE_EXTRA)} for each client after the first. "
    )
    return f"{money if career.currency else ''}Either can end it in /shop."


def _release(career: WrestlingCareer) -> Offer:
    def take(answers: Answers) -> None:
        career.released.append(answers["client"])
        career.clients -= 1
        career.note(f"no longer manages {answers['client']}")

    names = career.client_names
    who = PickField("client", "Whom?", tuple(Pick(name, name) for name in names), names[0])
    return Offer("no-client", "Managers", "Let a client go", "No more cut or dues for them", take, fields=(who,))


def _managers(career: WrestlingCareer) -> Iterator[Offer]:
    managed = bool(career.manager or career.sheet.house_manager_until)
    closed = f"{career.name} has a manager. Part ways first." if managed else ""
    cut = career.settings.manager_cut if career.currency else 0
    terms = "May spoil one finisher a match" + (f", for a {cut}% cut" if cut else "")
    yield Offer(
        "house-manager",
        "Managers",
        "Hire a house manager",
        terms + (". You pay the licence every four weeks" if career.currency else ""),
        setting(career, "hired a house manager", house_manager_until=career.today + weeks.CYCLE),
        weeks.LICENCE if career.currency else 0,
        "licence",
        closed=closed,
    )
    yield Offer(
        "player-manager",
        "Managers",
        "Ask another player to manage you",
        terms + (". They pay their own licence" if career.currency else ""),
        setting(career, "signed with a manager"),
        closed=closed,
        consent=Consent.MANAGER,
        terms=_management(career),
    )

    def part_ways(_answers: Answers) -> None:
        career.note(f"parted ways with {career.manager or 'the house manager'}")
        career.manager, career.sheet.house_manager_until = "", None

    if managed:
        yield Offer("no-manager", "Managers", "Part ways with your manager", "No more cut, and no more help", part_ways)
    if career.clients and career.client_names:
        yield _release(career)


def _stratagems(career: WrestlingCareer) -> Iterator[Offer]:
    held = career.sheet.stratagem
    for stratagem, (label, detail, times) in STRATAGEMS.items() if career.settings.stratagems else ():
        yield Offer(
            stratagem,
            "Stratagems",
            label,
            detail.format(point=career.settings.fatigue_point),
            setting(career, f"{label.lower()} arranged for the next match", stratagem=stratagem),
            career.settings.stratagem_price * times if career.currency else 0,
            "stratagem",
            closed=f"One is already arranged for the next match: {STRATAGEMS[held][0].lower()}." if held else "",
            consent=Consent.NOBODY if career.currency else Consent.GM,
        )
