"""Which of a guild's roles a title may carry."""

import discord

from bot.engine.names import listed
from bot.league.gm.title_roles import Role
from bot.ui.kit.replies import Interaction

POWERS = discord.Permissions.elevated() | discord.Permissions(
    view_audit_log=True,
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)
"""Any GM can decide who holds a title, so its role must give none of these."""


def unfit(role: discord.Role) -> str:
    """Say why no title can carry a role, or nothing if one can."""
    if role.managed or role.is_default():
        return f"Discord decides who has {role.name}, so no title can carry it."
    granted = role.permissions & ~role.guild.default_role.permissions
    for channel in role.guild.channels:
        granted |= channel.overwrites_for(role).pair()[0]
    if powers := [name.replace("_", " ").title() for name, has in granted & POWERS if has]:
        return f"{role.name} gives power over others ({listed(powers[:3])}), so no title can carry it."
    return ""


def out_of_reach(role: discord.Role) -> str:
    """Say why the bot cannot give or take a role, or nothing if it can."""
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        return "I need Manage Roles to give champions their roles. Allow it for my role, in the server's settings."
    if role >= me.top_role:
        return f"I can only give {role.name} if my own role is above it. Move mine up, in the server's settings."
    return ""


def _beyond(member: discord.Member, role: discord.Role) -> str:
    if not member.guild_permissions.manage_roles:
        return f"Only someone who could give {role.name} themselves can put it on a title. That takes Manage Roles."
    if role >= member.top_role and member.id != role.guild.owner_id:
        return f"You could not give {role.name} yourself, since it is not below your highest role."
    return ""


def offered(interaction: Interaction, role: discord.Role) -> Role:
    """Describe a role that the visitor wants on a title. Their permissions in one channel do not count."""
    member = interaction.user
    beyond = _beyond(member, role) if isinstance(member, discord.Member) else "Use the league's server."
    return Role(role.id, role.name, beyond or unfit(role))


def attachable(interaction: Interaction) -> set[int]:
    """Return the roles that the visitor could put on a title."""
    roles = interaction.guild.roles if interaction.guild else ()
    return {role.id for role in roles if not offered(interaction, role).objection}
