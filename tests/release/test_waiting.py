"""Notices, questions and drafts that the release left waiting are posted, settled and taken up."""

import json

import pytest

from bot.league.core.context import Visit
from bot.league.core.notices import Notice
from bot.league.core.petitions import Petition
from bot.league.gm import desk
from bot.league.players import creation
from bot.store.petitions import PetitionRow
from bot.ui import desk as desk_screen
from bot.ui.delivery.mail import RENDERERS, Revision
from tests.league.campaign.yard import Inline
from tests.release.kept import MID_PLAY, QUESTIONS, narrowed, reopened, rows, select

pytestmark = pytest.mark.usefixtures("no_errors")

NOTICES = {
    MID_PLAY: "Announcement BracketCard MatchCard PetitionCard ResultCard RoleplayPost Ruling ShowCard SignUpCard Story"
    " TurnCall WeekCard WeekChronicle Welcome",
    QUESTIONS: "Direct DrawOffer Memorial ShowSummary WeeklyDigest",
}
PETITIONS = rows("petitions.jsonl")


def assert_holds(parsed, body):
    assert narrowed(parsed.model_dump(mode="json"), json.loads(body)) == json.loads(body)


@pytest.mark.parametrize("fixture", NOTICES)
async def test_every_released_kind_of_notice_becomes_a_message(tmp_path, fixture):
    shown = set()
    async with reopened(tmp_path, fixture) as hall:
        hall.office.worker = Inline()
        for kind, body in await select(hall, "SELECT kind, body FROM outbox"):
            notice = Notice.kinds[kind].model_validate_json(body)
            assert_holds(notice, body)
            rendered = await RENDERERS[type(notice)](Visit(hall.office), notice)
            post = rendered.post if isinstance(rendered, Revision) else rendered
            if post and (post.content or post.embeds):
                shown.add(kind)
    assert shown >= set(NOTICES[fixture].split())


async def question_of(hall, released):
    return await hall.read(lambda s: s.db.get(PetitionRow, released["id"]))


@pytest.mark.parametrize(
    ("released", "verdict"),
    [pytest.param(row, key, id=f"{row['kind']}-{key}") for row in PETITIONS for key in row["verdicts"]],
)
async def test_a_released_question_is_shown_and_takes_each_verdict(tmp_path, released, verdict):
    async with reopened(tmp_path, released["fixture"]) as hall:
        row = await question_of(hall, released)
        assert type(Petition.of(row)).__name__ == released["kind"]
        assert_holds(Petition.of(row), row.body)
        key, judge = f"p{row.id}", hall.player(row.judge_id) if row.judge_id else hall.gm
        if not row.judge_id:
            screen = desk_screen.overview(*await desk.overview(judge, row.league_id), key)
            assert any(f":{key}:{verdict}:" in widget.custom_id for widget in screen.widgets)

        said = await desk.decide(judge, row.league_id, key, verdict, released["verdicts"][verdict])
        row = await question_of(hall, released)
        assert (row.due_at, row.outcome) == (None, said)


@pytest.mark.parametrize("fixture", NOTICES)
async def test_a_released_question_that_nobody_answers_lapses(tmp_path, fixture):
    async with reopened(tmp_path, fixture) as hall:
        hall.office.worker = Inline()
        await hall.wait(days=8)
        for released in (row for row in PETITIONS if row["fixture"] == fixture):
            row = await question_of(hall, released)
            assert (row.due_at, row.outcome[:22]) == (None, "No answer came in time"), released["kind"]


@pytest.mark.parametrize("league_id", [1, 2, 3, 4])
async def test_an_unfinished_build_is_taken_up_where_it_was_left(tmp_path, league_id):
    async with reopened(tmp_path, QUESTIONS) as hall:
        left = json.loads(await hall.value("SELECT body FROM drafts WHERE topic = ?", f"build:{league_id}"))
        bench = await creation.workbench(hall.green, league_id)
        shown = {field.key: field.value for page in bench.pages for field in page.fields}
        answers = {key: value for key, value in left.items() if not key.startswith("(")}
        assert narrowed(shown, answers) == answers
        assert (await creation.confirm(hall.green, league_id)).fighter.name == "Unfinished"
