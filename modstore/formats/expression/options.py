"""What a user says about where the design of an experiment is."""

from dataclasses import dataclass

from modstore.formats.files import InputFile

NO_COLUMN = "none"


@dataclass(frozen=True)
class DesignOptions:
    """A sample sheet and its columns. None means to recognise one; NO_COLUMN, to use none."""

    sheet: InputFile | None = None
    time: str | None = None
    conditions: tuple[str, ...] = ()
    subject: str | None = None
    batch: str | None = None

    @property
    def columns(self) -> list[str]:
        """The columns that were named."""
        named = (self.time, *self.conditions, self.subject, self.batch)
        return [name for name in named if name and name != NO_COLUMN]
