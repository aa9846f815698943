"""The application's settings in the Developer Portal, and the invite that suits the bot."""

from collections.abc import Iterator

import discord

from bot.ui.kit.options import PERMISSIONS

_OPTIONAL = ("read_message_history", "pin_messages")  # for a thread on a card, and for the welcome


def invite(application_id: int) -> str:
    """Return the link that adds the bot to a server, with all that it needs."""
    wanted = dict.fromkeys([*PERMISSIONS, *_OPTIONAL], True)
    return discord.utils.oauth_url(application_id, permissions=discord.Permissions(**wanted))


def faults(application: discord.AppInfo) -> Iterator[str]:
    """Say what is set wrongly, the worst first, and where to mend it."""
    if application.interactions_endpoint_url:
        yield (
            "An Interactions Endpoint URL is set, so Discord sends every command there and none will reach this bot. "
            "Clear it under General Information."
        )
    if application.bot_require_code_grant:
        yield "Requires OAuth2 Code Grant is on, so the invite link will fail. Turn it off under Bot."
    to_guilds, to_users = application.guild_integration_config, application.user_integration_config
    if to_users and not to_guilds:
        yield "Guild Install is off, so the bot cannot join a server. Turn it on under Installation."
    if to_users:
        yield "User Install is on, but no command works that way. Turn it off under Installation."
    defaults = to_guilds.oauth2_install_params if to_guilds else None
    if application.install_params and defaults and "bot" not in defaults.scopes:
        yield (
            "The Install Link adds the commands without the bot, which then cannot post. "
            "Under Installation, set it to None or add the scope bot."
        )
