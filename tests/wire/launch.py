"""Run the `undercard` command with discord.py pointed at a loopback server, and with a clock that a test can move.

    launch.py http://127.0.0.1:PORT run

The clock is ahead by the seconds in the file `clock`, which is read at the start and again on SIGUSR1. On SIGUSR2
the code in the file `tweak` is run, for a benchmark to turn some tuning off. In place of a subcommand,
`bare` runs a bot that is nothing but discord.py and two commands, as a yardstick, and `mould` loads the bot's code
once, to fork `undercard run` from it as often as asked.
"""

import gc
import importlib
import itertools
import json
import multiprocessing.forkserver
import os
import pkgutil
import signal
import sys
import threading
import time
import traceback
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from bot import cli

if __name__ == "__mp_main__":
    sys.modules["discord"] = None  # so every test fails if the worker ever imports it
    if multiprocessing.get_start_method(allow_none=True) == "forkserver":
        os.nice = lambda _: 0  # a worker that gave way on a busy machine would finish nothing between two kills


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


def tweak(*_):
    exec(Path("tweak").read_text(), {})


def bare():
    import discord

    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Answer at once")
    async def ping(interaction: discord.Interaction):
        await interaction.response.send_message("Pong.", ephemeral=True)

    @cache
    def cards():
        return itertools.cycle(json.loads(Path("cards.json").read_text()))

    @tree.command(description="Send a message that was written beforehand")
    async def card(interaction: discord.Interaction):
        message, view = next(cards()), discord.ui.View(timeout=None)
        for button in (each for row in message["components"] for each in row["components"]):
            view.add_item(discord.ui.Button(label=button["label"], custom_id=button["custom_id"]))
        view.stop()
        embeds = [discord.Embed.from_dict(each) for each in message["embeds"]]
        await interaction.response.send_message(embeds=embeds, view=view, ephemeral=True)

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"])


def modules_of(package):
    return [each.name for each in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}.")]


def fork_workers_too():
    """Have workers come from a server that has loaded their code, and not discord, in place of new interpreters."""
    multiprocessing.set_start_method("forkserver")
    context = multiprocessing.get_context()
    code = ["bot.cli", "bot.league.features", "openpyxl", *modules_of("bot.ui.pictures")]
    context.set_forkserver_preload(["tests.wire.sturdy_forks", *code])
    multiprocessing.forkserver.ensure_running()
    multiprocessing.forkserver.ForkServer.ensure_running = lambda _: None  # only the server's parent can ask after it
    multiprocessing.get_context = lambda _: context


def run_forked():
    def follow_the_test():
        os.read(0, 1)  # nothing is sent while a bot runs
        os._exit(1)

    threading.Thread(target=follow_the_test, daemon=True).start()
    set_clock()
    sys.argv[1:] = ["run"]
    try:
        cli.main()
    except BaseException:
        traceback.print_exc()
    os._exit(1)


def mould():
    """For each byte from the socket on standard input, fork a bot, and answer with its id and later its exit status."""
    fork_workers_too()
    for name in ("bot.config", "bot.client", *modules_of("cogs")):
        importlib.import_module(name)
    importlib.import_module("bot.ui.screens").load_screens()
    gc.freeze()  # or each bot would copy every page as it first collects
    while os.read(0, 1):
        pid = os.fork() or run_forked()
        os.write(0, b"%d\n" % pid)
        os.write(0, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs are born ignoring it
    signal.signal(signal.SIGUSR1, set_clock)
    signal.signal(signal.SIGUSR2, tweak)
    set_clock()
    redirect(sys.argv.pop(1))
    if sys.argv[1] == "mould":
        mould()
    else:
        threading.Thread(target=die_with, args=[os.getppid()], daemon=True).start()
        bare() if sys.argv[1] == "bare" else cli.main()
