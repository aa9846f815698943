"""The paths by which released programs import modules that have moved. Nothing in the project uses them."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MODULES = {
    "bot.games.schools.campaign.land": "bot.games.schools.land",
    "bot.games.schools.campaign.tasks": "bot.games.schools.tasks",
    "bot.league.adjusting": "bot.league.gm.adjusting",
    "bot.league.aftercare": "bot.league.gm.after_undo",
    "bot.league.belts": "bot.league.gm.titles",
    "bot.league.booking": "bot.league.fights.booking",
    "bot.league.calendar": "bot.league.gm.calendar",
    "bot.league.careers": "bot.league.fighters.careers",
    "bot.league.catalogue": "bot.league.core.catalogue",
    "bot.league.challenges": "bot.league.fights.challenges",
    "bot.league.creation": "bot.league.players.creation",
    "bot.league.deadlines": "bot.league.fights.deadlines",
    "bot.league.deeds": "bot.league.fights.steps",
    "bot.league.departures": "bot.league.fights.departures",
    "bot.league.desk": "bot.league.gm.desk",
    "bot.league.drafts": "bot.league.core.drafts",
    "bot.league.editing": "bot.league.players.editing",
    "bot.league.endings": "bot.league.fights.player_actions",
    "bot.league.fight": "bot.league.fights.fight",
    "bot.league.finding": "bot.league.fighters.finding",
    "bot.league.flow": "bot.league.fights.running",
    "bot.league.home": "bot.league.players.home",
    "bot.league.league": "bot.league.core.league",
    "bot.league.locating": "bot.league.fights.locating",
    "bot.league.log": "bot.league.gm.log",
    "bot.league.matches": "bot.league.fights.matches",
    "bot.league.moderation": "bot.league.gm.moderation",
    "bot.league.notices": "bot.league.core.notices",
    "bot.league.odds": "bot.league.fights.odds",
    "bot.league.offers": "bot.league.players.shop",
    "bot.league.office": "bot.league.core.context",
    "bot.league.petitions": "bot.league.core.petitions",
    "bot.league.postroom": "bot.league.delivery",
    "bot.league.pump": "bot.league.core.background",
    "bot.league.records": "bot.league.fights.records",
    "bot.league.results": "bot.league.fights.results",
    "bot.league.roleplay": "bot.league.players.roleplay",
    "bot.league.roster": "bot.league.fighters.roster",
    "bot.league.scheduler": "bot.league.core.scheduler",
    "bot.league.sealed": "bot.league.core.feature",
    "bot.league.session": "bot.league.core.session",
    "bot.league.settings": "bot.league.gm.settings",
    "bot.league.setup": "bot.league.gm.setup",
    "bot.league.sparring": "bot.league.fights.sparring",
    "bot.league.teams": "bot.league.players.teams",
    "bot.league.timers": "bot.league.core.timers",
    "bot.league.times": "bot.league.core.times",
    "bot.league.timetable": "bot.league.core.timetable",
    "bot.league.titles": "bot.league.fighters.titles",
    "bot.league.turns": "bot.league.fights.turns",
    "bot.league.undo": "bot.league.gm.undo",
    "bot.league.usecase": "bot.league.core.usecase",
    "bot.league.values": "bot.league.core.values",
    "bot.league.verifying": "bot.league.fights.verifying",
    "bot.league.wallet": "bot.league.players.wallet",
    "bot.league.worker": "bot.league.core.worker",
    "bot.ui.controls": "bot.ui.kit.controls",
    "bot.ui.courier": "bot.ui.delivery.courier",
    "bot.ui.funnel": "bot.ui.kit.funnel",
    "bot.ui.mail": "bot.ui.delivery.mail",
    "bot.ui.modals": "bot.ui.kit.modals",
    "bot.ui.options": "bot.ui.kit.options",
    "bot.ui.pace": "bot.ui.delivery.pace",
    "bot.ui.posts": "bot.ui.kit.posts",
    "bot.ui.replies": "bot.ui.kit.replies",
    "bot.ui.text": "bot.ui.kit.text",
}
REGISTRIES = {
    "bot.league.calendar": ("FIXTURES",),
    "bot.league.home": ("DUTIES",),
    "bot.league.sealed": ("WITHDRAWALS",),
    "bot.league.timers": ("TIMERS", "DEADLINES", "REDATERS"),
}
"""The old names of parts of the league's wiring."""

# Released programs import these from `bot.league.moving.secrecy`. A sheet's markers now say the same.
OPENLY_KEPT = {"at", "successes", "hired"}
WEEKLY_WORK = "routine"


class OldPaths(MetaPathFinder, Loader):
    """Makes an old path and its new one the same module."""

    def find_spec(self, name: str, _path: Sequence[str] | None, _target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        moved = sys.modules[module.__name__] = import_module(MODULES[module.__name__])
        for name in REGISTRIES.get(module.__name__, ()):
            setattr(moved, name, getattr(import_module("bot.league.features").WIRING, name.lower()))
