from itertools import combinations

from bot.engine.dice import Dice
from bot.games.wrestling.game import GAME
from bot.ui.pictures import swing
from bot.ui.pictures.canvas import Canvas
from tests.games.wrestling.ring import bout_of, built


def test_labels_cover_neither_each_other_nor_a_line(monkeypatch):
    boxes, points, seen = [], [], 0

    def text(canvas, at, words, size, *_, halo=None, bold=False, **__):
        if halo:
            boxes.append((*at, canvas.measure(words, size, bold=bold) / 2))

    def line(_, ends, _colour, width=1):
        if width == 5:
            points.extend(ends)

    monkeypatch.setattr(Canvas, "text", text)
    monkeypatch.setattr(Canvas, "line", line)
    monkeypatch.setattr(Canvas, "png", lambda _: b"")
    bout = bout_of(built(), built())
    for seed in range(15):
        boxes.clear()
        points.clear()
        swing.paint(GAME.fights.picture(bout, GAME.fights.begin(bout, Dice(seed)).events))
        seen += len(boxes)
        assert all(abs(a[0] - b[0]) > a[2] + b[2] or abs(a[1] - b[1]) > 22 for a, b in combinations(boxes, 2))
        assert all(abs(x - px) > half or abs(y - py) > 13 for x, y, half in boxes for px, py in points)
    assert seen > 30
