from bot.engine.dice import Dice


class Scripted(Dice):
    """Dice that show the given faces in order, and fail on a roll too many or an impossible face."""

    def __init__(self, *faces):
        self.left = list(faces)

    def roll(self, sides=6):
        assert self.left, f"the script has no face left for a d{sides}"
        face = self.left.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face
