"""The entry point: errors become a message and an exit status."""

import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from modstore.cli import commands
from modstore.cli.drafts import with_draft_saved
from modstore.cli.parser import build_parser
from modstore.cli.terminal import printable
from modstore.errors import ModstoreError, SheetNeededError
from modstore.limits import reserve_less
from modstore.notices import logger


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(printable(record.getMessage()), file=sys.stderr)


@contextmanager
def _stoppable() -> Iterator[None]:
    """Make a service manager's SIGTERM, like Ctrl-C, clear away drafts and workers."""
    received = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGTERM, stop)
    try:
        yield
    except Exception:
        if received:  # Compiled libraries turn an interruption into errors of their own.
            raise KeyboardInterrupt from None
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)


def _discard_output() -> None:
    """Python would try to write it once more as it exits, and print that failure too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run() -> None:
    """The console script. Python's collector would spend a tenth of a short command on imports."""
    gc.set_threshold(200_000, 50, 100)
    # A thread that comes back from DuckDB or Arrow would wait 5 ms for its turn, at every call.
    sys.setswitchinterval(0.0005)
    # OpenBLAS's idle threads spin for 2 to this power of cycles, on cores that DuckDB needs.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
    reserve_less()
    status = main()
    gc.freeze()  # Nor is there any point in a last collection.
    sys.exit(status)


def main(arguments: Sequence[str] | None = None) -> int:
    given = sys.argv[1:] if arguments is None else arguments
    options = vars(build_parser().parse_args(given or ["--help"]))
    command = getattr(commands, options.pop("command"))
    if isinstance(sys.stdout, io.TextIOWrapper):  # A gene name may not fit the locale.
        sys.stdout.reconfigure(errors="backslashreplace")
    handler = _Notices()
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        with _stoppable():
            command(**options)
        sys.stdout.flush()
    except ModstoreError as error:
        message = str(error)
        if isinstance(error, SheetNeededError):
            if options.get("dry_run"):
                message += " Without --dry-run, a draft of the sheet is written."
            else:
                message = str(with_draft_saved(error, given))
        print(f"modstore: error: {printable(message)}", file=sys.stderr)
        return 1
    except MemoryError:
        print("modstore: error: out of memory. The store is as it was.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("modstore: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        _discard_output()
        return 141
    except OSError as error:  # Such as a full disk, under the output or a temporary file.
        place = f"{error.filename}: " if error.filename else ""
        print(
            f"modstore: error: {printable(f'{place}{error.strerror or error}')}.", file=sys.stderr
        )
        try:
            sys.stdout.flush()
        except OSError:
            _discard_output()
        return 1
    finally:
        logger.removeHandler(handler)
    return 0
