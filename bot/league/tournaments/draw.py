"""A tournament as it stands: its field, its rounds and its finishing order."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine import brackets
from bot.engine.brackets import Format, Meeting, Score
from bot.engine.errors import Refusal
from bot.engine.names import find, listed
from bot.league.core.notices import Notice, Standing
from bot.league.core.session import Session
from bot.store import tournaments
from bot.store.fighters import Fighter
from bot.store.leagues import LeagueRow, SettingRow
from bot.store.posts import Subject
from bot.store.rows import Db
from bot.store.titles import Title
from bot.store.tournaments import Contestant, Decision, Pairing, Progress, Tournament


class SignUpCard(Notice):
    """A tournament's terms and its field. Later ones edit the first."""

    tournament_id: int

    def standing(self, db: Db, /) -> Standing:
        subjects: list[Subject] = [(Tournament, self.tournament_id)]
        row = db.find(Tournament, self.tournament_id)
        signing = bool(row and row.status is Progress.SIGN_UP)
        if row and signing:
            field = tournaments.contestants(db, self.tournament_id)
            subjects += [(LeagueRow, row.league_id), (SettingRow, None), (Contestant, None)]
            subjects += [(Title, row.title_id)] if row.title_id else []
            subjects += [(Fighter, one) for each in field for one in each.fighter_ids]
        return Standing(subjects, self, waiting=signing)


class BracketCard(Notice):
    """A tournament after this many rounds. It gives away no later result, though that may be in by then."""

    tournament_id: int
    played: int
    remark: str = ""  # at the end, why its title did not go to the winner

    def standing(self, db: Db, /) -> Standing:
        """Follow the league's calendar and the pairings while the card says when its round begins."""
        row = db.find(Tournament, self.tournament_id)
        coming = [each for each in tournaments.pairings(db, self.tournament_id) if each.round == self.played + 1]
        if not (row and row.rest_days and coming):
            return Standing()
        waiting = {seed for each in coming if not (each.match_id or each.decision) for seed in each.seeds}
        field = (each for each in tournaments.contestants(db, row.id) if each.seed in waiting)
        shown: list[Subject] = [(Tournament, row.id), *((Pairing, each.id) for each in coming)]
        shown += [(Fighter, one) for each in field for one in each.fighter_ids]  # who may retire meanwhile
        shown += [(LeagueRow, row.league_id)] if waiting else []
        if any(each.match_id for each in coming):
            return Standing(shown, self, waiting=bool(waiting))  # its picks close, and a replay opens them again
        if row.status is Progress.CANCELLED:
            return Standing([(Tournament, row.id)], void="This round will not be fought: the tournament was cancelled.")
        return Standing(shown, self, waiting=bool(waiting))


@dataclass(frozen=True, slots=True)
class Party:
    """The fighter or the pair behind an entry."""

    members: Sequence[Fighter]
    team: str = ""

    @property
    def name(self) -> str:
        """Their regular team's name, or else their own."""
        return self.team or " & ".join(each.name for each in self.members)

    @property
    def gone(self) -> bool:
        """Whether one of them will never fight again."""
        return any(each.gone for each in self.members)

    def does(self, alone: str, together: str) -> str:
        """Name them before the form of a verb that fits."""
        return f"{self.name} {together if self.members[1:] else alone}"


class Draw:
    """A tournament with its contestants and pairings."""

    def __init__(self, s: Session, row: Tournament) -> None:
        self.s, self.row = s, row
        self.field = tournaments.contestants(s.db, row.id)
        self.pairings = tournaments.pairings(s.db, row.id)

    @property
    def knock_out(self) -> bool:
        """Whether a loser goes home."""
        return self.row.format is Format.KNOCK_OUT

    @property
    def rounds(self) -> int:
        """How many there will be."""
        return self.row.format.rounds(len(self.field))

    @property
    def current(self) -> int:
        """The number of the latest round to have been drawn."""
        return self.pairings[-1].round if self.pairings else 0

    @property
    def fighters(self) -> list[Fighter]:
        """Everyone who entered."""
        return [fighter for party in self.parties for fighter in party.members]

    @property
    def parties(self) -> list[Party]:
        """Who is behind each entry of the field."""
        return [self._party(each) for each in self.field]

    @property
    def entered(self) -> list[Party]:
        """The parties or, until they are seeded, those of them who can still fight."""
        return [party for party in self.parties if not (party.gone and self.row.status is Progress.SIGN_UP)]

    @property
    def noun(self) -> str:
        """What an entry is."""
        return "team" if self.row.teams else "fighter"

    def _party(self, entry: Contestant) -> Party:
        return Party([self.s.db.get(Fighter, each) for each in entry.fighter_ids], entry.team)

    def party(self, seed: int) -> Party:
        """Return who is behind a seed."""
        return self._party(self.contestant(seed))

    def contestant(self, seed: int) -> Contestant:
        """Return the entry of a seed."""
        return self.field[seed - 1]

    def fighter(self, seed: int) -> Fighter:
        """Return the fighter of a seed, or the first of its pair."""
        return self.s.db.get(Fighter, self.contestant(seed).fighter_id)

    def round(self, number: int) -> list[Pairing]:
        """Return one round's pairings."""
        return [pairing for pairing in self.pairings if pairing.round == number]

    def round_name(self, number: int) -> str:
        """Name a round."""
        return self.row.format.round_name(number, len(self.field))

    def eliminated_in(self, seed: int) -> int | None:
        """Return the round in which a seed went out of a knock-out."""
        lost = (each for each in self.pairings if each.decision and seed in each.seeds and each.winner != seed)
        return next((each.round for each in lost), None) if self.knock_out else None

    def table(self, played: int) -> list[Score]:
        """Return a round robin's standings after some rounds. Those who withdrew come last."""
        counted = (each for each in self.pairings if each.round <= played and each.decision)
        meetings = [Meeting(each.seeds, each.winner) for each in counted if each.decision is not Decision.VOID]
        return sorted(brackets.table(len(self.field), meetings), key=lambda row: self.contestant(row.seed).withdrawn)

    def finishing_order(self) -> Sequence[Sequence[int]]:
        """Return those who saw it through, best first and with ties together. With no winner there is no order."""
        stayed = [each.seed for each in self.field if not each.withdrawn]
        if not self.knock_out:
            return [[row.seed] for row in self.table(self.rounds) if row.seed in stayed]
        exits = (None, *range(self.rounds, 0, -1))
        order = [[seed for seed in stayed if self.eliminated_in(seed) == number] for number in exits]
        return [tied for tied in order if tied] if order[0] else []


def named(s: Session, ref: str | int) -> Draw:
    """Find a tournament that is not over, for a GM: the one that is named, or else the only one."""
    row = s.record(Tournament, ref) if isinstance(ref, int) else None
    s.require_gm()
    if not row:
        going = {each.name: each for each in tournaments.unfinished(s.db, s.league.id)}
        if not going:
            raise Refusal("No tournament is open or running. Make one with /gm tournament create.")
        if not ref and len(going) > 1:
            raise Refusal(f"Which tournament do you mean: {listed(going, 'or')}? Name it with the tournament option.")
        row = find(str(ref) or next(iter(going)), going, "open or running tournament")
    if row.status in (Progress.OVER, Progress.CANCELLED):
        raise Refusal(f"{row.name} is {row.status}.")
    return Draw(s, row)
