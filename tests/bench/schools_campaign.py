"""A campaign of house schools, and the time that a large week takes: `python -m tests.bench.schools_campaign`."""

import asyncio
import tempfile
import time
from pathlib import Path

from bot.games.schools.campaign.world import Theme
from bot.league.campaign import steering
from tests.league.campaign.yard import crowd, house_campaign
from tests.support.hall import opened


async def twenty_weeks(folder):
    async with opened(folder, "bench") as hall:
        began = time.perf_counter()
        figures = await house_campaign(hall, schools=8, weeks=20)
        print(f"20 weeks of 8 house schools in {time.perf_counter() - began:.1f} s: {dict(figures)}")


async def large_week(folder, theme):
    async with opened(folder, "bench") as hall:
        await crowd(hall, schools=12, size=10, theme=theme)
        posts = len(await hall.notices())
        began, cpu = time.perf_counter(), time.process_time()
        await steering.resolve_now(hall.gm)
        await hall.wait()
        spent, cpu = time.perf_counter() - began, time.process_time() - cpu
        fights, posts = await hall.value("SELECT count(*) FROM fixtures"), len(await hall.notices()) - posts
        print(
            f"12 schools of 10, {theme}: {spent:.2f} s ({cpu:.2f} s of CPU in the bot), {fights} fights, {posts} posts"
        )


async def main():
    for job, *args in [(twenty_weeks,), *((large_week, theme) for theme in Theme)]:
        with tempfile.TemporaryDirectory() as folder:
            await job(Path(folder), *args)


if __name__ == "__main__":
    asyncio.run(main())
