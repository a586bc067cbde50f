"""What the figures of one data set's changes share: their titles, and the control arm."""

from dataclasses import dataclass

from modstore.db.catalog import Row
from modstore.notices import span_text
from modstore.query.behaviour import time_text
from modstore.report.figures.drawing import time_title


@dataclass(frozen=True)
class Axes:
    unit: str | None
    start: str  # What changes count from, such as "from 0 h".
    control: str | None

    @classmethod
    def of(cls, dataset: Row) -> "Axes":
        unit, firsts = dataset["time_unit"], dataset["first_times"] or []
        starts = ["as given"] if dataset["has_ratios"] else []
        if len(firsts) == 1:
            starts.append(f"from {time_text(firsts[0], unit)}")
        elif firsts:
            starts.append(f"from the first time ({span_text(firsts[0], firsts[-1], unit)})")
        return cls(unit, " or ".join(starts), dataset["control"])

    @property
    def time(self) -> str:
        return time_title(self.unit)

    @property
    def change(self) -> str:
        return f"Log2 fold change {self.start}"
