"""Giving and taking the roles that titles carry, until Discord agrees with the league."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import discord

from bot.league.core.context import Visit
from bot.league.gm import title_roles
from bot.league.gm.title_roles import GIVE_UP, REFRESH, Round
from bot.store.database import DiskFull
from bot.store.title_roles import Worn
from bot.ui.delivery.failures import passing, wait_asked
from bot.ui.delivery.rota import Rota
from bot.ui.kit.funnel import report
from bot.ui.kit.roles import out_of_reach, unfit

MOST_GUILDS = 3
SOON = timedelta(seconds=30)
_REFUSED = "Discord would not let me. I need Manage Roles, and a role of my own above the title's."


def _objection(guild: discord.Guild, todo: Round, role_id: int) -> str:
    """Say why a role must not be worn, whatever it was like when it was attached."""
    if not (role := guild.get_role(role_id)):
        return f"The role of {todo.titles[role_id]} has been deleted. Choose another with /gm title role."
    return (
        f"{role.name} now makes its members GMs, so no title can carry it." if role_id in todo.gm_roles else unfit(role)
    )


class Herald:
    """Works from what is stored, so an undo, a restore and a restart are no different from a title match."""

    def __init__(self, client: discord.Client, visit: Visit) -> None:
        self._client, self._visit = client, visit
        self._rota = Rota(visit, title_roles.guilds_due, self._make_round, MOST_GUILDS)

    def nudge(self) -> None:
        """Look for roles that are out of date, in the background."""
        self._rota.nudge()

    async def close(self) -> None:
        """Stop. What is due stays so until the next start."""
        await self._rota.close()

    async def _make_round(self, guild_id: int) -> None:
        if not (todo := await title_roles.survey(replace(self._visit, guild_id=guild_id))):
            return
        problem, wait = "", None
        try:
            if (guild := self._client.get_guild(guild_id)) and not guild.unavailable:
                problem = await self._dress(guild, todo)
            else:
                wait = title_roles.RETRY if self._client.is_ready() else SOON
                for worn in (each for each in todo.worn if (each.role_id, each.wearer_id) not in todo.earned):
                    await self._leave_on(worn)
        except DiskFull:
            raise
        except Exception as error:
            if passing(error):
                wait = max(SOON, wait_asked(error))
            elif isinstance(error, discord.Forbidden):
                problem = _REFUSED
            else:
                problem = f"Something went wrong on my side, under the reference {report(error, 'giving a role')}."
        await title_roles.finish(self._visit, todo, problem, wait)

    async def _dress(self, guild: discord.Guild, todo: Round) -> str:
        """Take roles back, then give those that are earned. Return what stood in the way."""
        barred = {role_id: why for role_id in todo.titles if (why := _objection(guild, todo, role_id))}
        stuck = {role.id: why for role in guild.roles if (why := out_of_reach(role))}
        earned = {pair for pair in todo.earned if pair[0] not in barred}
        worn = {(each.role_id, each.wearer_id): each for each in todo.worn}
        problems = [*barred.values(), *(stuck[role_id] for role_id in todo.titles if role_id in stuck)]
        for role_id, member_id in worn.keys() - earned:
            if role_id in stuck:
                problems.append(stuck[role_id])
                await self._leave_on(worn[role_id, member_id])
            else:
                await self._take(guild, worn[role_id, member_id])
        for role_id, member_id in (pair for pair in earned if pair[0] not in stuck):
            await self._give(
                worn.get((role_id, member_id)) or Worn(guild_id=guild.id, role_id=role_id, wearer_id=member_id)
            )
        return " ".join(dict.fromkeys(problems))

    async def _give(self, worn: Worn) -> None:
        now = self._visit.office.now()
        if worn.given_at and not worn.lost_at and worn.given_at <= now < worn.given_at + REFRESH:
            return
        worn = worn if worn.id else await title_roles.note(self._visit, worn)
        with suppress(discord.NotFound):  # they have left the server, and will have it if they come back
            await self._client.http.add_role(worn.guild_id, worn.wearer_id, worn.role_id, reason="Holds its title")
        await title_roles.note(self._visit, worn.model_copy(update={"given_at": now, "lost_at": None}))

    async def _take(self, guild: discord.Guild, worn: Worn) -> None:
        if guild.get_role(worn.role_id):
            await title_roles.note(self._visit, worn.model_copy(update={"given_at": None}))
            with suppress(discord.NotFound):
                await self._client.http.remove_role(guild.id, worn.wearer_id, worn.role_id, reason="Lost its title")
        await title_roles.forget(self._visit, worn)

    async def _leave_on(self, worn: Worn) -> None:
        """Remember a role that cannot be taken back, but not for ever, since that keeps a member's id."""
        now = self._visit.office.now()
        if not worn.lost_at:
            await title_roles.note(self._visit, worn.model_copy(update={"lost_at": now}))
        elif now - worn.lost_at > GIVE_UP:
            await title_roles.forget(self._visit, worn)
