"""News that names a week's deadline, and so must follow it."""

from dataclasses import replace

from bot.games.schools.campaign.goods import wares_of
from bot.league.core.league import League
from bot.league.core.notices import Announcement, Standing
from bot.store.campaign import LotRow, Week, WeekPhase
from bot.store.leagues import LeagueRow, SettingRow
from bot.store.rows import Db
from bot.store.schools import School
from bot.store.sentences import say

HOW_TO_BID = "{} Bid with /auction bid."


class Countdown(Announcement):
    """An announcement that holds until a phase of a week ends."""

    week_id: int
    phase: WeekPhase

    @classmethod
    def of(cls, week: Week, text: str, pings: tuple[int, ...] = ()) -> "Countdown":
        """Make one for the phase that a week is in."""
        return cls(text=text, pings=pings, until=week.deadline, week_id=week.id, phase=week.phase)

    def standing(self, db: Db, /) -> Standing:
        week = db.find(Week, self.week_id)
        if week and week.phase is self.phase:
            stands = week.held or db.get(LeagueRow, week.league_id).paused_at  # so nobody knows when it will end
            now = self.model_copy(update={"until": None if stands else week.deadline})
            return Standing([(Week, week.id), (LeagueRow, week.league_id)], now, waiting=True)
        closed = Announcement(text=f"{self.text} That time is over.", pings=self.pings)
        return Standing([(Week, self.week_id)], closed)


def offer(db: Db, league: League, lot: LotRow) -> str:
    """Say what a school has put up for auction."""
    goods, price = wares_of(league.world).amount(lot.item, lot.quantity), league.rules.money(lot.reserve)
    return say("{} offers {} as lot #{lot}, from {}.", db.get(School, lot.school_id).name, goods, price, lot=lot.id)


class LotOffer(Countdown):
    """A school's lot, which stands until its week closes or it is withdrawn."""

    lot_id: int

    def standing(self, db: Db, /) -> Standing:
        standing = super().standing(db)
        standing = replace(standing, subjects=[*standing.subjects, (LotRow, self.lot_id)])
        if not (standing.waiting and standing.redraw):
            return standing
        if not (lot := db.find(LotRow, self.lot_id)):
            return Standing([(LotRow, self.lot_id)], void="This lot was withdrawn.")
        league = League.load(db, db.get(LeagueRow, lot.league_id))  # whose world may have renamed the goods
        now = standing.redraw.model_copy(update={"text": say(HOW_TO_BID, offer(db, league, lot))})
        return replace(standing, subjects=[*standing.subjects, (SettingRow, None)], redraw=now)
