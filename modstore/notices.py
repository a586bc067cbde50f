"""Notices and progress, which go to stderr, and the wording that they share."""

import logging
import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")

logger = logging.getLogger("modstore")


def notify(message: str) -> None:
    """Tell the user something that they should know. It shows unless logging is set to hide it."""
    logger.warning("%s", message)


def inform(message: str) -> None:
    """Say how the work went. The command line shows this; Python does if logging is set to."""
    logger.info("%s", message)


@contextmanager
def quiet() -> Iterator[list[logging.LogRecord]]:
    """Hold back this thread's notices, and collect them."""
    held: list[logging.LogRecord] = []
    thread = threading.get_ident()

    def hold(record: logging.LogRecord) -> bool:
        if record.thread == thread:
            held.append(record)
        return record.thread != thread

    logger.filters.insert(0, hold)  # First, so that the innermost block gets them.
    try:
        yield held
    finally:
        logger.removeFilter(hold)


def warnings_among(held: Iterable[logging.LogRecord]) -> list[str]:
    return [record.getMessage() for record in held if record.levelno >= logging.WARNING]


@contextmanager
def once_successful() -> Iterator[None]:
    """Give notices only if the block succeeds, so that an error is not buried among them."""
    with quiet() as held:
        yield
    _release(held)


def _release(held: Iterable[logging.LogRecord]) -> None:
    for record in held:
        logger.handle(record)


def with_notices_held(work: Callable[[], Item]) -> Callable[[], Item]:
    """Do some work in another thread. Calling the result gives its notices, and then its value."""
    with quiet() as held:
        value = work()

    def finish() -> Item:
        _release(held)
        return value

    return finish


def progress(items: Sequence[Item], label: str) -> Iterable[Item]:
    """Show a progress bar on a terminal unless the loop is over at once."""
    from tqdm import tqdm

    return tqdm(items, desc=label, delay=0.2, leave=False, disable=None)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def examples(names: Iterable[object], limit: int = 3) -> str:
    """List the first few names, quoted and shortened, since they come from users' files."""
    texts = [str(name) for name in names]
    shown = [repr(text if len(text) <= 60 else text[:57] + "...") for text in texts[:limit]]
    return ", ".join(shown) + (" and more" if len(texts) > limit else "")


def p_value_text(log10_p: float) -> str:
    """A p-value to two digits, from its logarithm, so that it shows even where it underflows."""
    if log10_p > -3:
        return f"{10**log10_p:.2g}"
    exponent = math.floor(log10_p + 0.0022)  # So that 9.96 rounds up to 1.0 of the next power.
    return f"{10 ** (log10_p - exponent):.1f}e{exponent}"


def span_text(start: float, end: float, unit: str | None) -> str:
    numbers = f"{start:g}" if start == end else f"{start:g} to {end:g}"
    return f"{numbers} {unit or ''}".strip()
