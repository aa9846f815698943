"""A toy fifth game, which no code outside this folder knows: any number pull, and the strongest pull wins."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.careers import Standing
from bot.engine.content import Settings, Sheet
from bot.engine.display import Section, Value
from bot.engine.fights import FightType, Outcome, Step, placed
from bot.engine.forms import NumberField, Page
from bot.engine.game import Build, Builder, Column, Fights, Game, HouseFighter, Template
from bot.engine.markers import BOOKKEEPING, SECRET
from bot.engine.sheet_files import SheetFile, spellings, take_name, validated
from bot.engine.story import Line, Pronouns


class Puller(Sheet):
    grip: int = Field(4, ge=1, le=8)
    village: str = ""
    knot: Annotated[str, SECRET] = "granny"
    ribbons: Annotated[int, BOOKKEEPING] = 0


class TugSettings(Settings):
    die: int = Field(20, ge=2, le=100, description="The sides of the die that each puller rolls")


@dataclass(frozen=True)
class Pull:
    seat: int
    force: int
    kind: Literal["pull"] = "pull"


def grip(answers):
    return NumberField("grip", "Grip", 1, 8, answers.get("grip", "4"))


def read_sheet(text):
    values = SheetFile(1000).read(text, spellings(["name", *Puller.model_fields]))
    return take_name(values), validated(Puller, values)


def begin(bout, dice):
    pulls = [Pull(seat, each.sheet.grip + dice.roll(bout.settings.die)) for seat, each in enumerate(bout.entrants)]
    places = placed([sum(pulls[seat].force for seat in bout.seats(side)) for side in bout.sides])
    winner = places.index(1) if places.count(1) == 1 else None
    return Step(None, pulls, outcome=Outcome(winner, "heave", 1, placings=places))


def tell(bout, steps, dice):
    return [[[Line(f"{bout.entrants[pull.seat].name} pulls {pull.force}.") for pull in step]] for step in steps]


def settle(bout, careers, events, outcome, dice):
    places = outcome.places(bout.sides)
    for entrant, career in zip(bout.entrants, careers, strict=True):
        career.sheet.ribbons += sum(places[entrant.side] < places[foe] for foe in bout.foe_sides(entrant.side))


GAME = Game(
    key="tug",
    title="Tug",
    noun="puller",
    blurb="One heave decides it",
    guide=[Section("A tug", (Value("", "Roll a die, and add your Grip."),))],
    sheet=Puller,
    settings=TugSettings,
    builder=Builder(
        pages=lambda answers, settings: [Page("Build", (grip(answers),))],
        review=lambda answers, settings: Build("No points", sheet=Puller(grip=int(grip(answers).value))),
        random=lambda settings, dice: {"grip": str(dice.roll(8))},
        templates=[Template(f"Grip {number}", "A puller", {"grip": str(number)}) for number in range(1, 9)],
        house=[HouseFighter("The Ox", Pronouns.IT, "", Puller(grip=8))],
        read_sheet=read_sheet,
        columns={
            "village": Column(lambda sheet, typed: setattr(sheet, "village", typed), "Where they are from."),
            "knot": lambda sheet, typed: setattr(sheet, "knot", typed),
        },
    ),
    fights=Fights(1, [FightType("tug", "Tug", "Two to six pull", sides=(2, 6), most=6)], Pull, begin, tell),
    describe=lambda career: [Section("Puller", (Value("Grip", str(career.sheet.grip)),))],
    condition=lambda career: "Fit",
    standing=lambda career: Standing(career.sheet.ribbons, f"{career.sheet.ribbons} ribbons"),
    settle=settle,
)
