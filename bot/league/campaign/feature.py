"""What the campaign adds to the league."""

from bot.games.schools.game import GAME
from bot.league.campaign import clock, countdown, season, soundness, steering, views, weeks
from bot.league.campaign.keeping import Schools
from bot.league.core.feature import Feature, Timer
from bot.store import campaign, timers
from bot.store.campaign import Chronicle, Report, Week
from bot.store.fighters import Fighter
from bot.store.schools import School

FEATURE = Feature(
    stored=[weeks.WeekCard, weeks.WeekChronicle, countdown.Countdown, countdown.LotOffer, clock.WeekHeld],
    timers=[Timer(Week.table, campaign.due, clock.fire, Week)],
    deadlines={Week: ("due_at", "deadline")},
    standstills=[lambda db, days: timers.take_days(db, Week, days)],
    redaters=[clock.follow_the_calendar],
    after_undo={
        Chronicle: clock.hold,
        Week: clock.hold_if_due,
        School: clock.follow_an_undo,
        Fighter: clock.require_their_school,
    },
    after_restore=[weeks.call_again],
    fixtures=[views.on_the_calendar],
    duties=[clock.orders_due],
    absences=[clock.follow_an_absence],
    withdrawals=[steering.withdraw_sealed],
    redactions=[lambda tables: tables[Report.table].clear()],
    checks={"the campaign": soundness.check},
    competitions={GAME.key: season.Renown()},
    keepers={GAME.key: Schools()},
)
