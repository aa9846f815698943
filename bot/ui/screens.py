"""Loading every screen, so that each control and renderer is declared whichever of them a command uses."""

import importlib
import pkgutil

import bot.ui


def load_screens() -> None:
    """Import all of `bot.ui` but the painters, which only the worker loads."""
    for module in pkgutil.walk_packages(bot.ui.__path__, "bot.ui."):
        if not module.name.startswith("bot.ui.pictures."):
            importlib.import_module(module.name)
