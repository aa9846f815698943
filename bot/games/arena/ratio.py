"""The Ratio: victories against losses, with recent months counting for more."""

from datetime import date
from typing import NamedTuple

from pydantic import BaseModel


class Count(NamedTuple):
    """Results of one kind, by age."""

    this_month: int = 0
    last_month: int = 0
    earlier: int = 0

    def aged(self, months: int) -> "Count":
        """Return the count as it stands some months later."""
        if months <= 0:
            return self
        last_month = self.this_month if months == 1 else 0
        return Count(0, last_month, sum(self) - last_month)

    @property
    def weight(self) -> int:
        """A result weighs 3 this month, 2 last month and 1 before that."""
        return 3 * self.this_month + 2 * self.last_month + self.earlier

    def __str__(self) -> str:
        return f"{sum(self)} ({self.this_month}, {self.last_month})"


class Results(BaseModel, frozen=True):
    """Victories and losses as of a day. They age when they are read, so the first of the month needs no upkeep."""

    day: date = date.min
    victories: Count = Count()
    losses: Count = Count()

    def _aged(self, today: date) -> tuple[Count, Count]:
        months = (today.year - self.day.year) * 12 + today.month - self.day.month
        return self.victories.aged(months), self.losses.aged(months)

    def on(self, today: date) -> "Results":
        """Return the results as they stand on a later day."""
        victories, losses = self._aged(today)
        return Results(day=max(today, self.day), victories=victories, losses=losses)

    def plus(self, today: date, *, won: bool) -> "Results":
        """Return the results with one more."""
        now = self.on(today)
        count = now.victories if won else now.losses
        return now.model_copy(update={"victories" if won else "losses": count._replace(this_month=count[0] + 1)})

    def ratio_on(self, today: date) -> float:
        """Both sides start at one fresh result, so that a newcomer has 1.00 and nobody divides by zero."""
        victories, losses = self._aged(today)
        return (3 + victories.weight) / (3 + losses.weight)

    @property
    def ratio(self) -> float:
        """The Ratio as of `day`."""
        return self.ratio_on(self.day)
