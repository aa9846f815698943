"""What a game provides. It fills in only the capabilities that it has.

Every function here is plain and synchronous: no Discord, I/O, clock or global random. Bad input raises `Refusal`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import Any, Generic, Literal, TypeAlias

from pydantic import JsonValue, TypeAdapter

from bot.engine.careers import Career, Counter, Currency, RoleplayKind, Stall, Standing
from bot.engine.dice import Dice
from bot.engine.display import Gauge, Picture, Section
from bot.engine.fights import Bout, C, Choice, Entrant, Event, FightType, Outcome, S, State, Step
from bot.engine.forms import Answers, Page
from bot.engine.lines import Script
from bot.engine.names import find, fold
from bot.engine.schemes import Schemes
from bot.engine.story import Passage, Pronouns
from bot.engine.tables import MOST_OPPONENTS, AnyTable, Cast, Opponent, Table
from bot.engine.trials import Trial
from bot.engine.world import SHIPPED, World


@dataclass(frozen=True, slots=True)
class Template:
    """A finished build: the builder's answers under a short name such as "Bruiser"."""

    name: str
    blurb: str
    answers: Answers
    refitted: str = ""
    """The blurb in a league that builds it with other gear or species. A `{key}` names the row in that answer."""


@dataclass(frozen=True, slots=True)
class HouseFighter(Generic[S]):
    """An opponent that every league starts with."""

    name: str
    pronouns: Pronouns
    story: str
    sheet: S
    beast: bool = False


def opponents(
    name: str, about: str, shape: type[Opponent], shipped: Iterable[HouseFighter[Any]], cast: Cast
) -> AnyTable:
    """Declare a table of the house's fighters."""
    rows = [shape(name=one.name, pronouns=one.pronouns, story=one.story, **cast.cells(one.sheet)) for one in shipped]
    return Table(name, about, shape, rows, MOST_OPPONENTS, cast=cast)


def house_of(tables: Sequence[AnyTable], world: World) -> list[HouseFighter[Any]]:
    """Return the opponents that some tables offer in a world."""
    return [
        HouseFighter(row.name, row.pronouns, row.story, table.cast.sheet(row, world), table.cast.beast(row))
        for table in tables
        if table.cast
        for row in table.offered(world)
    ]


@dataclass(frozen=True, slots=True)
class Build(Generic[S]):
    """A builder's answers, added up. It has a sheet exactly when it has no problems."""

    budget: str  # such as "4 of 55 points left"
    problems: Sequence[str] = ()
    sheet: S | None = None
    money: int = 0  # what the fighter starts with
    warnings: Sequence[str] = ()  # what is legal, but may not be meant


@dataclass(frozen=True)
class Column(Generic[S]):
    """A game's own column of a roster file. A bare `apply` function serves too, with no advice and no `show`."""

    apply: Callable[[S, str], None]
    """Set something on a new sheet from the text of a cell."""
    advice: str = "Optional. The game's rules say what it takes."
    """What the column takes, for the blank roster."""
    show: Callable[[S], str] | None = None
    """Write the cell that `apply` would read back."""
    headings: Sequence[str] = ()
    """What else people head it."""

    def __call__(self, sheet: S, typed: str) -> None:
        """Apply a cell."""
        self.apply(sheet, typed)


@dataclass(frozen=True)
class BuildColumn(Generic[S]):
    """One of the builder's answers that has a roster column of its own. It also guides which template is dealt."""

    read: Callable[[str], str]
    """Turn the text of a cell into a legal answer."""
    advice: str
    show: Callable[[S], str]
    headings: Sequence[str] = ()


@dataclass(frozen=True)
class Builder(Generic[S, C]):
    """How fighters are made."""

    pages: Callable[[Answers, C], Sequence[Page]]
    """The questions, on five pages at most, filled with these answers or else with a legal default."""
    review: Callable[[Answers, C], Build[S]]
    """Add up answers that have passed their fields. A missing answer is its default."""
    random: Callable[[C, Dice], Answers]
    """Make a legal, sensible build."""
    templates: Sequence[Template]
    house: Sequence[HouseFighter[S]]
    read_sheet: Callable[[str], tuple[str, S]]
    """Read the text of a TOML sheet into a name and a sheet."""
    columns: Mapping[str, Callable[[S, str], None]] = field(default_factory=dict)
    """Roster-file columns that set something on a new sheet, such as "push" and "finisher". See `Column`."""
    carry_over: Callable[[S, S], S] | None = None
    """Given the old sheet and the new one of an imported fighter's rebuild, return the sheet to keep."""
    follow: Callable[[Answers, Answers], Answers] | None = None
    """Given the answers so far and a page just entered, return that page with the defaults that it has outdated."""
    fit: Callable[[Answers, C], Answers] | None = None
    """Make a template's answers legal in a league whose world or settings do not allow them as they are."""
    read_sheet_in: Callable[[str, World], tuple[str, S]] | None = None
    """`read_sheet`, for a game whose sheets name rows of its tables."""
    build_columns: Mapping[str, BuildColumn[S]] = field(default_factory=dict)
    """By the key of the answer, the one that says most about a fighter first."""

    def column(self, name: str) -> Column[S]:
        """Return one of `columns` in full, however it was declared."""
        declared = self.columns[name]
        return declared if isinstance(declared, Column) else Column(declared)


@dataclass(frozen=True)
class Fights(Generic[S, C, State, Event]):
    """How a fight starts and how it is told."""

    version: int
    """Raised whenever the same bout and seed would give other events."""
    types: Sequence[FightType]
    """The first is the default."""
    event: Any
    """The union of the event dataclasses, told apart by a literal `kind`."""
    begin: Callable[[Bout[S, C], Dice], Step[State, Event]]
    """Ring the bell and run to the first prompts, or to the end."""
    tell: Callable[[Bout[S, C], Sequence[Sequence[Event]], Dice], Sequence[Sequence[Passage]]]
    """Word each step's events. A later step never changes the words of an earlier one."""
    rolls: Callable[[Bout[S, C], Sequence[Event]], Sequence[str]] | None = None
    """List the dice behind the story, a line each."""
    picture: Callable[[Bout[S, C], Sequence[Event]], Picture] | None = None
    """Describe the picture on the result card, from all the events, even if the league ended the fight early."""
    felled_by: Callable[[Sequence[Event], int], int | None] | None = None
    """Return the seat that struck a seat down, if any did, for the memorial."""
    endings: Sequence[str] = ()
    """The finishes to suggest for a result that is written by hand."""


class Silence(StrEnum):
    """What a missed deadline does."""

    DEFAULT = "default"  # the default move, and a second miss in a row forfeits
    DESK = "desk"  # the GM decides
    STANDING = "standing"  # that player's fighters take every default from then on


@dataclass(frozen=True, slots=True)
class TurnPolicy:
    """How the league runs the clock and the posts of a turn-by-turn fight."""

    hours: int
    silence: Silence
    prose: Literal["required", "optional", "off"] = "off"
    live: bool = True  # false: nobody is asked, and every default is taken
    total_hours: int | None = None  # after this long, every default is taken


@dataclass(frozen=True)
class Reinforcements(Generic[S, C, State, Event]):
    """Allies who join a fight that has begun."""

    callers: Callable[[State], Sequence[int]]
    """The seats whose call for help is open."""
    join: Callable[[Bout[S, C], State, int, Dice], Step[State, Event]]
    """Answer this seat's call with the bout's last entrant, who has just been added."""


@dataclass(frozen=True)
class Turns(Generic[S, C, State, Event]):
    """Fights in which players choose. Each function that returns a step mutates the state that it is given."""

    state: type[State]
    policy: Callable[[C], TurnPolicy]
    advance: Callable[[Bout[S, C], State, Mapping[int, Choice], Dice], Step[State, Event]]
    """Play a legal choice for each prompt, by seat, and run to the next prompts or the end."""
    board: Callable[[Bout[S, C], State], Sequence[Section]]
    """Show where the fight stands, from public facts only."""
    gauges: Callable[[Bout[S, C], State, int], Sequence[Gauge]]
    """List what a GM can set for one seat."""
    set_gauge: Callable[[Bout[S, C], State, int, str, int, Dice], Step[State, Event]]
    """Set a seat's gauge, by label, to a value from 0 to full. Then ask again, or end the fight."""
    withdraw: Callable[[Bout[S, C], State, int, Dice], Step[State, Event]]
    """Take a seat out of the fight as a forfeit. Then ask again, or end the fight."""
    active: Callable[[State], Sequence[int]]
    """The seats that are still in the fight."""
    scene: Callable[[Bout[S, C], State], Picture] | None = None
    """Describe the picture that goes with each step."""
    reinforcements: Reinforcements[S, C, State, Event] | None = None
    secret_state: bool = False
    """Whether a live fight holds secrets even when no sealed prompt is open. An export puts it back before its bell."""
    placings: Callable[[Bout[S, C], State], Sequence[int]] | None = None
    """Place the sides as the fight stands, so that a draw or a ruling keeps the order of those who are out."""
    glance: Callable[[Bout[S, C], State, int | None], Sequence[Section]] | None = None
    """Abridge the board to a dozen short lines, for one seat or for everyone, so that a call fits a phone."""
    drop_orders: Callable[[Bout[S, C], State, int, Dice], Step[State, Event]] | None = None
    """Forget what a seat's player had sealed, as the fighter passes to another. Ask again, with nothing to tell."""


@dataclass(frozen=True)
class Editor(Generic[S, C]):
    """The game's own part of `/fighter edit`."""

    pages: Callable[[Career[S, C]], Sequence[Page]]
    """What can be changed now, on eight pages at most, filled with the current values."""
    apply: Callable[[Career[S, C], Answers], None]
    """Apply those answers of one page that differ from the current values, noting each change."""


@dataclass(frozen=True)
class Calendar(Generic[S, C]):
    """What the passing days do to one fighter. Weeks begin on Monday."""

    next_due: Callable[[Career[S, C]], date | None]
    """The first date after `career.today` on which something happens, if any."""
    run_day: Callable[[Career[S, C], Dice], None]
    """Do what falls on `career.today`. Notes reach the owner as one private notice, so routine makes none."""
    coming: Callable[[Career[S, C]], Sequence[str]]
    """List what is ahead, for `/week`."""


@dataclass(frozen=True)
class Roleplays(Generic[S, C]):
    """Posts in character that earn something."""

    kinds: Callable[[Career[S, C]], Sequence[RoleplayKind]]
    """Every kind, the default first."""
    post: Callable[[Career[S, C], str], bool]
    """Apply what writing one of this kind does at once. Return whether a verdict could still reward it."""
    judge: Callable[[Career[S, C], str, Answers], None]
    """Apply the verdict on one of this kind."""
    reject: Callable[[Career[S, C], str, date], None] | None = None
    """Give back what was used up by one of this kind, written on this date, that the GM has rejected."""


@dataclass(frozen=True)
class Game(Generic[S, C, State, Event]):
    """One of the games that a league can play."""

    key: str
    title: str
    noun: str  # what a fighter is called: "gladiator"
    blurb: str  # one line, 90 characters at most
    guide: Sequence[Section]  # the rules in brief, for /help
    sheet: type[S]
    settings: type[C]
    builder: Builder[S, C]
    fights: Fights[S, C, State, Event]

    describe: Callable[[Career[S, C]], Sequence[Section]]
    """The public sheet. The league adds the name, owner, story, record and balance."""
    condition: Callable[[Career[S, C]], str]
    """One short line for rosters and challenge cards."""
    standing: Callable[[Career[S, C]], Standing]
    settle: Callable[[Bout[S, C], Sequence[Career[S, C]], Sequence[Event], Outcome, Dice], None]
    """Apply a result to the careers, by seat. The league keeps the record, and discards changes to the house."""

    turns: Turns[S, C, State, Event] | None = None
    editor: Editor[S, C] | None = None
    calendar: Calendar[S, C] | None = None
    roleplays: Roleplays[S, C] | None = None
    stalls: Mapping[Counter, Callable[[Career[S, C]], Stall]] = field(default_factory=dict)
    currency: Callable[[C], Currency | None] | None = None
    bar: Callable[[Career[S, C], Sequence[Entrant[S]]], str] | None = None
    """Say why a fighter cannot meet these opponents today, or nothing if they can."""
    trainable: Callable[[Career[S, C]], str] | None = None
    """Say what is waiting to be spent at `/fighter train`, or nothing."""
    spare: Callable[[Career[S, C], Dice], None] | None = None
    """Let a fighter whose fate was in doubt live."""
    read_card: Callable[[Career[S, C], str], None] | None = None
    """Replace a fighter's card with the text of a file, for `/gm card`."""
    campaign: bool = False  # fighters belong to schools
    caveat: Callable[[Career[S, C], int], str] | None = None
    """Say how a challenge's rewards would be cut, given the fighter's `Bout.rematches`, or nothing."""
    bought_in_secret: tuple[str, ...] = ()
    """Fields of the sheet that stay sealed until a fight clears them. Each is the `cause` of the offers that set it."""
    tables: Sequence[AnyTable] = ()
    """What a league may change, each after any that it refers to. The rules read them by `Settings.world`."""
    script: Script | None = None
    """The topics of its Lines table."""
    guide_in: Callable[[C], Sequence[Section]] | None = None
    """The guide as one league plays it."""
    trials: Mapping[str, Trial] = field(default_factory=dict)
    """By table, how a new or changed row is tried for fairness."""
    on_trial: Callable[[C], C] | None = None
    """Return the settings for those trials, where the league's own would be too slow."""

    def called(self, words: str, world: World) -> str:
        """Return a world's name for a type of fight or a template."""
        return self.script.called(words, world) if self.script else words

    def types(self, world: World) -> Sequence[FightType]:
        """Return the types of fight, labelled as a world has them."""
        if not world.overlay:
            return self.fights.types
        labels = ((kind, self.called(kind.label, world)) for kind in self.fights.types)
        return [kind if label == kind.label else replace(kind, label=label) for kind, label in labels]

    schemes: Schemes[S, C] | None = None
    founding_settings: Mapping[str, JsonValue] = field(default_factory=dict)
    """What a new league sets, where the default is kept for the leagues that were there before the setting."""
    deadly: Callable[[C], bool] | None = None
    """Say whether a result can kill a fighter without a GM's word."""

    def fight_type(self, typed: str, world: World = SHIPPED) -> FightType:
        """Find an offered type by its key, its shipped label or a world's."""
        offered = [each for each in zip(self.fights.types, self.types(world), strict=True) if each[0].offered]
        shipped = (own for kind, own in offered if fold(typed) in (fold(kind.key), fold(kind.label)))
        return next(shipped, None) or find(typed, {own.label: own for _, own in offered}, "fight type")

    def template(self, typed: str, rules: C | None = None) -> Template:
        """Find a template by either name, as it is shipped or as one league calls it and can build it."""
        named = {self.called(each.name, rules.world if rules else SHIPPED): each for each in self.builder.templates}
        shipped = (name for name, each in named.items() if fold(each.name) == fold(typed))
        name = next(shipped, None) or find(typed, {name: name for name in named}, f"{self.key} template")
        found = replace(named[name], name=name)
        if not (rules and self.builder.fit):
            return found
        answers = self.builder.fit(found.answers, rules)
        return replace(found, blurb=self._blurb(found, answers, rules.world), answers=answers)

    def kit(self, answers: Answers, world: World) -> dict[str, str]:
        """Name the gear and species in a build, by the key of each answer."""
        held = [table.rows(world) for table in self.tables if table.held]
        return {key: rows[answer].label for rows in held for key, answer in answers.items() if answer in rows}

    def _blurb(self, shipped: Template, answers: Answers, world: World) -> str:
        """Describe a template in words that are true of it as it was fitted."""
        if not shipped.refitted or (answers is shipped.answers and not world.overlay):
            return shipped.blurb
        was, now = self.kit(shipped.answers, SHIPPED), self.kit(answers, world)
        if was.items() <= now.items():
            return shipped.blurb
        return shipped.refitted.format_map(dict.fromkeys(was, "nothing") | now)

    def templates(self, rules: C) -> list[Template]:
        """Return every template as one league can build it."""
        return [self.template(each.name, rules) for each in self.builder.templates]

    def house(self, world: World) -> Sequence[HouseFighter[S]]:
        """Return a world's opponents."""
        return house_of(self.tables, world) if any(table.cast for table in self.tables) else self.builder.house

    def table(self, typed: str) -> AnyTable:
        """Find one of its tables by name."""
        return find(typed, {table.name: table for table in self.tables}, f"{self.key} table")

    def read_sheet(self, text: str, world: World) -> tuple[str, S]:
        """Read the text of a TOML sheet, which may name what a world has."""
        read = self.builder.read_sheet_in
        return read(text, world) if read else self.builder.read_sheet(text)

    def open_sheet(self, stored: str, world: World) -> S:
        """Read a sheet that was stored in a world."""
        return self.sheet.model_validate_json(stored, context=world)

    def open_bout(self, stored: str, world: World) -> Bout[S, C]:
        """Read a bout that was fought in a world."""
        bout = self.stored_bout.validate_json(stored, context=world)
        return replace(bout, settings=bout.settings.within(world)) if world.overlay else bout

    @cached_property
    def stored_bout(self) -> TypeAdapter[Bout[S, C]]:
        """Reads and writes a bout as JSON."""
        bout: Any = Bout
        return TypeAdapter(bout[self.sheet, self.settings])

    @cached_property
    def stored_events(self) -> TypeAdapter[list[Event]]:
        """Reads and writes a step's events as JSON."""
        events: Any = list
        return TypeAdapter(events[self.fights.event])

    @cached_property
    def stored_state(self) -> TypeAdapter[State]:
        """Reads and writes the state of a turn-by-turn fight as JSON."""
        state: Any = self.turns.state if self.turns else None
        return TypeAdapter(state)


AnyGame: TypeAlias = Game[Any, Any, Any, Any]
