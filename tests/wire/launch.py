"""Run the `undercard` command with discord.py pointed at a loopback server, and with a clock that a test can move.

    launch.py http://127.0.0.1:PORT run

The clock is ahead by the seconds in the file `clock`, which is read at the start and again on SIGUSR1. In place of
a subcommand, `bare` runs a bot that is nothing but discord.py and one command, as a yardstick.
"""

import os
import signal
import sys
import threading
import time
from datetime import UTC, datetime
from pathlib import Path

from bot import cli

if __name__ == "__mp_main__":
    sys.modules["discord"] = None  # so every test fails if the worker ever imports it


def die_with(parent):
    """Leave no bot behind when the test itself is killed."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def redirect(base):
    import discord
    import yarl

    discord.http.Route.BASE = f"{base}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"{base}/gateway").with_scheme("ws")
    discord.Asset.BASE = f"{base}/cdn"
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)


def set_clock(*_, real=time.time):
    ahead = float(Path("clock").read_text())
    time.time = lambda: real() + ahead


def bare():
    import discord

    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Answer at once")
    async def ping(interaction: discord.Interaction):
        await interaction.response.send_message("Pong.", ephemeral=True)

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    threading.Thread(target=die_with, args=[os.getppid()], daemon=True).start()
    signal.signal(signal.SIGUSR1, set_clock)
    set_clock()
    redirect(sys.argv.pop(1))
    bare() if sys.argv[1] == "bare" else cli.main()
