"""The errors that modstore reports to its users. Any other exception is a bug."""

from collections.abc import Iterable


class ModstoreError(Exception):
    """The base of every error that has a message fit for a user."""


class InputError(ModstoreError):
    """A file cannot be read as what it was given for."""

    def __init__(self, file: str, problem: str, remedy: str, line: int | None = None) -> None:
        super().__init__(file, problem, remedy, line)
        self.file, self.problem, self.remedy, self.line = file, problem, remedy, line

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.problem}. {self.remedy}"


class SheetNeededError(InputError):
    """The samples' names do not settle the design. `draft` is a sheet with the best guess."""

    draft = ""
    table_name = ""


class StoreError(ModstoreError):
    """The store cannot be opened, queried or written."""


class UsageError(ModstoreError):
    """A request names something that does not exist, or asks for something impossible."""


class NoSharedGenesError(UsageError):
    """A reference, of this kind and name, joins none of a data set's genes."""

    def __init__(self, kind: str, name: str, message: str) -> None:
        super().__init__(kind, name, message)
        self.kind, self.name, self.message = kind, name, message

    def __str__(self) -> str:
        return self.message


def unknown(what: str, given: str, known: Iterable[str]) -> UsageError:
    """Say that `given` is not one of `known`, and offer the nearest or all of them."""
    from difflib import get_close_matches

    choices = list(known)
    nearest = get_close_matches(given, choices, n=1)
    hint = f"Did you mean {nearest[0]!r}? " if nearest else ""
    listed = ", ".join(choices[:20]) + (", ..." if len(choices) > 20 else "")
    return UsageError(f"There is no {what} {given!r}. {hint}Choices: {listed or 'none yet'}.")
