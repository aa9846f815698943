"""Undercard: a Discord bot that runs play-by-post fighting leagues."""

import sys

from bot.moved import OldPaths

sys.meta_path.append(OldPaths())
