"""A campaign of house schools, and the time that a large week takes: `python -m tests.bench.schools_campaign`."""

import asyncio
import tempfile
import time
from pathlib import Path

from bot.games.schools.campaign.camps import Camp
from bot.games.schools.campaign.world import Declaration, Theme
from bot.games.schools.land import TOWN, around
from bot.games.schools.tasks import REST, Job, Task
from bot.league.campaign import steering
from tests.league.campaign.yard import arrange, crowd, house_campaign
from tests.support.hall import opened


async def twenty_weeks(folder):
    async with opened(folder, "bench") as hall:
        began = time.perf_counter()
        figures = await house_campaign(hall, schools=8, weeks=20)
        print(f"20 weeks of 8 house schools in {time.perf_counter() - began:.1f} s: {dict(figures)}")


def go_to_war(realm):
    """Have half of the schools storm the stone camps of the other half, with all who are not in the arena."""
    world = realm.world
    schools, sites = list(world.schools.values()), around(TOWN, 1)
    for raider, holder, at in zip(schools[::2], schools[1::2], sites, strict=True):
        holder.estate.camps[at] = Camp(walls=["stone"] * 6, gate=True)
        raider.estate.raid = Declaration(at=at, week=world.week)
        for member in world.roster(holder)[2:]:
            member.sheet.at, member.order = at, REST
        for member in world.roster(raider)[2:]:
            member.sheet.at, member.order = TOWN, Task(job=Job.RAID, to=at)


async def large_week(folder, theme, war=False):
    async with opened(folder, "bench") as hall:
        await crowd(hall, schools=12, size=10, theme=theme)
        if war:
            await arrange(hall.gm, go_to_war)
        posts = len(await hall.notices())
        began, cpu = time.perf_counter(), time.process_time()
        await steering.resolve_now(hall.gm)
        await hall.wait()
        spent, cpu = time.perf_counter() - began, time.process_time() - cpu
        fights, posts = await hall.value("SELECT count(*) FROM fixtures"), len(await hall.notices()) - posts
        label = f"12 schools of 10, {theme}{' and six raids' * war}"
        print(f"{label}: {spent:.2f} s ({cpu:.2f} s of CPU), {fights} fights, {posts} posts")


async def main():
    for job, *args in [(twenty_weeks,), *((large_week, theme) for theme in Theme), (large_week, Theme.DUELS, True)]:
        with tempfile.TemporaryDirectory() as folder:
            await job(Path(folder), *args)


if __name__ == "__main__":
    asyncio.run(main())
