"""What the GM's undo needs for the league's own rows."""

from bot.league.core.feature import Feature
from bot.league.gm import after_undo, worlds
from bot.league.gm.board import Board
from bot.store.fighters import Fighter
from bot.store.leagues import LeagueRow, SettingRow
from bot.store.matches import Match
from bot.store.petitions import PetitionRow

FEATURE = Feature(
    stored=[Board],
    after_undo={
        Match: after_undo.hold_match,
        PetitionRow: after_undo.reopen_question,
        Fighter: after_undo.quieten_fighter,
        LeagueRow: after_undo.follow_the_calendar,
        SettingRow: after_undo.follow_the_calendar,
    },
    checks={"the league's world": worlds.vet},
)
