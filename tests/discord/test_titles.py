import pytest


@pytest.fixture
async def ring(server):
    await server.found("wrestling")
    await server.gm.slash("gm title create", name="The Big One")
    await server.gm.slash("gm title award", title="the big one", fighter="Brakka")
    return server


async def book(ring, winner, **options):
    """Book title matches, in a cage so that they end in a fall."""
    await ring.gm.slash("gm book", side_a="Brakka", side_b="Solène", type="cage", title="The Big One", winner=winner)


async def test_lineage_shows_reigns_defences_and_the_first_contender(ring):
    await book(ring, "Brakka")
    assert "+$2,000 wage" in ring.posted("The Big One stays with Brakka")
    await ring.gm.slash("gm advance", days=10)
    await book(ring, "Solène")
    lines = (await ring.green.slash("titles")).text.splitlines()
    assert lines[2:] == [
        "🏆 **Solène** · won 11 Jan 2026 · 0 days · 0 defences",
        "First contender: **Brakka**",
        "- **Brakka** · awarded 01 Jan 2026 · 10 days · 1 defence",
    ]


async def test_a_challenge_puts_a_title_on_the_line_only_with_its_champion(ring):
    await ring.enter(ring.green, "Vex")
    assert "who must be in the match" in await ring.green.slash("challenge", opponent="Solène", title="The Big One")
    assert "cannot hold" in await ring.red.slash("challenge", opponent="Lenny Tuesday", title="The Big One")
    await ring.green.slash("challenge", opponent="Brakka", title="The Big One")
    assert "For **The Big One**" in ring.posted("Accept")


async def test_a_tag_title_is_held_by_a_team(ring):
    await ring.gm.slash("gm title create", name="The Pair", kind="tag")
    assert "team of two" in await ring.gm.slash("gm title award", title="The Pair", fighter="Brakka")
    await ring.gm.slash("gm title award", title="The Pair", fighter="Brakka, Solène")
    assert "🏆 **The Pair**" in await ring.blue.slash("stats")
    await ring.gm.slash("gm advance", days=28)
    assert "Brakka and Solène have not fought as a team for 28 days" in await ring.gm.slash("gm desk")
    await ring.gm.click(await ring.gm.slash("gm title vacate", title="The Pair"), "Confirm")
    assert "The Pair" not in await ring.blue.slash("stats")


async def test_a_champion_whose_player_has_left_keeps_their_name_and_is_flagged_as_idle(ring):
    ring.guild.remove_member(ring.red.actor)
    await ring.wait(days=27)
    assert "Nothing waits" in await ring.gm.slash("gm desk")
    await ring.wait(days=1)
    assert "Brakka" in await ring.blue.slash("rankings")
    assert "Played by red" in await ring.blue.slash("stats", fighter="Brakka")
    desk = await ring.gm.slash("gm desk")
    assert "The Big One is idle" in desk
    await (await ring.gm.click(desk, "Vacate")).submit()
    assert "Vacant" in await ring.blue.slash("titles")


async def test_retiring_vacates_a_title(ring):
    await ring.red.click(await ring.red.slash("fighter retire"), "Confirm")
    assert ring.posted("The Big One is now vacant")
