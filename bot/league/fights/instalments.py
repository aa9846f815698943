"""Putting a story's passages into few posts, since each post is a request to Discord."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile

from bot.league.core.notices import Story
from bot.league.core.session import Session
from bot.store import outbox
from bot.store.outbox import Letter

INSTALMENTS = 3  # a beginning, a middle and an end
ROOM = 1950  # of a message's 2,000 characters. Were escapes to take more than the rest, it would run on into a second
ROOM_IN_A_BOX = 5900  # likewise, of the 6,000 that its embeds hold
_SETTING = 6  # characters that a line's style and the gap above it take at most


def _size(story: Story) -> int:
    return sum(len(line.text) + _SETTING for line in story.lines)


def _is_narration(story: Story) -> bool:
    """Say whether a post is lines alone: nobody's words, no picture, and no move that a GM could take back."""
    return not (story.speaker_id or story.prose or story.step_id or story.reply_to) and story.scene is None


def _boxed(story: Story) -> Story:
    return story.model_copy(update={"boxed": True})


def joined(stories: Sequence[Story]) -> Story:
    """Make one post of some narration, or return a lone post as it is."""
    return stories[0].model_copy(update={"lines": tuple(line for story in stories for line in story.lines)})


def share_out(stories: Sequence[Story]) -> list[Sequence[Story]]:
    """Group passages into three posts of like length, or into as many more as it takes for each to fit a message.

    If one of them is too long for plain text, all are boxed, so that the story looks the same throughout.
    """
    if stories and all(map(_is_narration, stories)):
        ends = [0, *accumulate(map(_size, stories))]
        for count in range(min(INSTALMENTS, len(stories)), len(stories) + 1):
            cuts = [0]
            for part in range(1, count):
                possible = range(cuts[-1] + 1, len(stories) - (count - part) + 1)
                cuts.append(min((abs(ends[cut] * count - ends[-1] * part), cut) for cut in possible)[1])
            spans = list(pairwise([*cuts, len(stories)]))
            if (longest := max(ends[stop] - ends[start] for start, stop in spans)) <= ROOM_IN_A_BOX:
                styled = stories if longest <= ROOM else [_boxed(story) for story in stories]
                return [styled[start:stop] for start, stop in spans]
    return [[story] for story in stories]


def _narration_in(letter: Letter) -> Story | None:
    if letter.kind != Story.__name__ or letter.attempts or letter.body_mentions != "{}":
        return None
    story = Story.model_validate_json(letter.body)
    return story if _is_narration(story) else None


def catch_up(s: Session, lane: str) -> Letter | None:
    """Join the overdue passages at the head of a lane, as far as one message holds them. Return the head, if it is due.

    Call it only in the transaction that records the letter before them. At any other time the head may have been
    sent with no record of it, and Discord would drop what was added under its nonce.
    """
    if not (head := outbox.first(s.db, lane)) or head.due_at > s.now:
        return None
    if not (opening := _narration_in(head)):
        return head

    def follows(letter: Letter) -> bool:  # one action's, so that an undo or a veil takes the post whole
        return letter.due_at <= s.now and (letter.action_id, letter.match_id) == (head.action_id, head.match_id)

    stories, size = [opening], _size(opening)
    for letter in takewhile(follows, outbox.in_lane(s.db, lane)[1:]):
        if not (story := _narration_in(letter)) or size + _size(story) > ROOM_IN_A_BOX:
            break
        stories.append(story)
        size += _size(story)
        s.db.remove(letter)
    if len(stories) > 1:
        whole = joined(stories)
        head.body = (whole if size <= ROOM else _boxed(whole)).model_dump_json()
        s.db.save(head)
    return head
