"""Whether new gear and opponents are fair: the real rules, run for a bounded time in the worker.

An opponent meets each template in turn. Anything else is given to each template, which then meets its own twin.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import hypot
from typing import Any

from bot.engine import revision
from bot.engine.fights import Bout, Entrant, Kind, Outcome
from bot.engine.game import AnyGame
from bot.engine.names import counted
from bot.engine.simulation import Tally, outcome_of
from bot.engine.tables import AnyTable, Entry
from bot.engine.trials import Class
from bot.engine.world import World
from bot.league.core.catalogue import GAMES
from bot.league.fights import sparring

SECONDS = 8.0  # of processor time
MOST_BOUTS = 400
PEERS = 3
LEEWAY = 0.1  # in its share of wins, beyond its peers

_RANKS = ("level", "rating")  # columns by which opponents are compared
_COSMETIC = ("pronouns",)


@dataclass(slots=True, eq=False)
class Contender:
    """A row in one world, and how it has fared."""

    table: AnyTable
    row: Entry
    rules: Any
    placed: Class
    tally: Tally = field(default_factory=Tally)
    bouts: list[Bout[Any, Any]] = field(default_factory=list)
    exact: bool = False  # no more bouts could tell more

    @property
    def score(self) -> "Score":
        """What it comes to."""
        margin = 0 if self.exact else self.tally.margin(0)
        return Score(self.row.label, self.placed.words, self.tally.share(0), margin, self.tally.bouts)


@dataclass(frozen=True, slots=True)
class Score:
    """A share of bouts won, with its 95% margin."""

    name: str
    rank: str
    share: float
    margin: float
    bouts: int

    def __str__(self) -> str:
        return f"{self.name}{f' ({self.rank})' if self.rank else ''} {self.share:.0%}"


@dataclass(frozen=True, slots=True)
class Verdict:
    """A new or changed row, beside those that it is most like."""

    score: Score
    peers: Sequence[Score]

    @property
    def warning(self) -> str:
        """Say so if it is beyond all of its peers, by more than chance explains."""
        own = self.score
        gaps = [(own.share - each.share, max(LEEWAY, hypot(own.margin, each.margin))) for each in self.peers]
        if gaps and all(gap > allowed for gap, allowed in gaps):
            return "Stronger than its peers"
        return "Weaker than its peers" if gaps and all(-gap > allowed for gap, allowed in gaps) else ""

    @property
    def result(self) -> str:
        """What it won."""
        own = self.score
        return f"wins {own.share:.0%} of {counted(own.bouts, 'bout')}{f', at {own.rank}' if own.rank else ''}"

    @property
    def comparison(self) -> str:
        """What the others won."""
        return f"Beside it: {', '.join(map(str, self.peers))}." if self.peers else ""

    def __str__(self) -> str:
        warning = f"{self.warning}." if self.warning else ""
        return " ".join(filter(None, (f"{self.score.name} {self.result}.", warning, self.comparison)))


@dataclass(frozen=True, slots=True)
class Report:
    """Warnings come first. `untried` names what there was no time for."""

    verdicts: Sequence[Verdict] = ()
    untried: Sequence[str] = ()


def _class(game: AnyGame, table: AnyTable, row: Any, rules: Any) -> Class | None:
    if table.cast:
        group = "beast" if table.cast.beast(row) else "fighter"
        ranks = (Class(group, rank, f"{key} {rank}") for key, rank in row if key in _RANKS)
        return next(ranks, Class(group))
    trial = game.trials.get(table.name)
    return trial.classed(row, rules) if trial else None


def _altered(game: AnyGame, old: World, new: World) -> set[tuple[str, str]]:
    """Return the table and key of each row that fights differently, if only through a row that it names."""
    altered: set[tuple[str, str]] = set()
    changes = {(each.table, each.after.key): each for each in revision.changes(game.tables, old, new) if each.after}
    for table in game.tables:
        telling = {c.key for c in table.columns if (c.kind != "text" or c.refers) and c.key not in _COSMETIC}
        for row in table.offered(new):
            change = changes.get((table.name, row.key))
            named = ((column.refers, getattr(row, column.key)) for column in table.columns if column.refers)
            if (change and (not change.before or telling & set(change.columns))) or not altered.isdisjoint(named):
                altered.add((table.name, row.key))
    return altered


def _contenders(game: AnyGame, rules: Any) -> Iterator[Contender]:
    for table in game.tables:
        for row in table.offered(rules.world):
            if placed := _class(game, table, row, rules):
                yield Contender(table, row, rules, placed)


def _peers(subject: Contender, settled: Sequence[Contender]) -> list[Contender]:
    """Choose the nearest in rank. Rows with no rank all count, until their results can choose among them."""
    alike = [each for each in settled if (each.table, each.placed.group) == (subject.table, subject.placed.group)]
    nearest = sorted(alike, key=lambda each: abs(each.placed.rank - subject.placed.rank))
    return nearest[: PEERS if subject.placed.words else PEERS * 3]


def _line_up(game: AnyGame, who: Contender, templates: Sequence[Any]) -> Iterator[Bout[Any, Any]]:
    for template in templates:
        if cast := who.table.cast:
            own, other = cast.sheet(who.row, who.rules.world), template
        else:
            own, other = game.trials[who.table.name].pair(who.row, template, who.rules)
        kind = Kind.BEAST if cast and cast.beast(who.row) else Kind.HOUSE
        entrants = (Entrant("One", 0, own, kind=kind), Entrant("Other", 1, other, kind=Kind.HOUSE))
        yield Bout(game.fights.types[0].key, entrants, who.rules)


def _round(game: AnyGame, who: Contender) -> Iterator[Outcome]:
    """Meet each template once. Where no die is rolled, the first move changes sides, and two rounds settle it."""
    rounds, settled = who.tally.bouts // len(who.bouts), []
    for place, bout in enumerate(who.bouts):
        fixed = sparring.foregone(game.key, bout, (place + rounds) % 2) if rounds < 2 else None
        settled.append(fixed)
        yield fixed or outcome_of(game, bout, f"trial/{rounds}/{place}")
    who.exact = rounds == 1 and all(settled)


def _play(game: AnyGame, order: Sequence[Contender], templates: Sequence[Any], bouts: int, until: float) -> None:
    """Give each a round in turn, so that time runs out evenly. Only whole rounds count."""
    while playing := [who for who in order if who.tally.bouts < bouts and not who.exact]:
        for who in playing:
            who.bouts, outcomes = who.bouts or list(_line_up(game, who, templates)), []
            for outcome in _round(game, who):
                if time.process_time() > until:
                    return
                outcomes.append(outcome)
            for outcome in outcomes:
                who.tally.add(outcome)


def _verdict(subject: Contender, peers: Sequence[Contender]) -> Verdict:
    own, scores = subject.score, [each.score for each in peers if each.tally.bouts]
    nearest = sorted(scores, key=lambda each: abs(each.share - own.share))[:PEERS]
    return Verdict(own, sorted(nearest, key=lambda each: each.share))


def judge(
    game_key: str, rules: Any, old: World, new: World, bouts: int = MOST_BOUTS, seconds: float = SECONDS
) -> Report:
    """Try all that is new or changed. Its peers are the old world's rows, whose worth the league knows."""
    game, until = GAMES[game_key], time.process_time() + seconds
    rules = game.on_trial(rules) if game.on_trial else rules
    altered, before = _altered(game, old, new), rules.within(old)
    subjects = [each for each in _contenders(game, rules.within(new)) if (each.table.name, each.row.key) in altered]
    settled = [each for each in _contenders(game, before) if (each.table.name, each.row.key) not in altered]
    former = list(_contenders(game, before))
    peers = {subject: _peers(subject, settled) or _peers(subject, former) for subject in subjects}
    # Every row meets the same builds: the templates as the league had them.
    built = (game.builder.review(each.answers, before).sheet for each in game.templates(before))
    if templates := [sheet for sheet in built if sheet is not None]:
        order = dict.fromkeys(who for one in subjects for who in (one, *peers[one]))
        _play(game, list(order), templates, bouts, until)
    verdicts = [_verdict(each, peers[each]) for each in subjects if each.tally.bouts]
    untried = [each.row.label for each in subjects if not each.tally.bouts]
    return Report(sorted(verdicts, key=lambda each: not each.warning), untried)
