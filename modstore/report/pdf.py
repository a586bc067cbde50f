"""HTML to PDF."""

import io
import sys
from contextlib import redirect_stdout
from importlib import import_module

from modstore.errors import ModstoreError
from modstore.notices import inform


class MissingPangoError(ModstoreError):
    def __init__(self) -> None:
        command = (
            "`brew install pango`"
            if sys.platform == "darwin"
            else "`apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0` "
            "or `dnf install pango`"
        )
        super().__init__(f"No PDF was written: that needs Pango. Install it with {command}.")


def import_weasyprint() -> None:
    try:
        # Without Pango, WeasyPrint prints a banner before it raises.
        with redirect_stdout(io.StringIO()):
            import_module("weasyprint")
    except OSError as error:
        raise MissingPangoError from error


def render_pdf(page: str) -> bytes:
    import_weasyprint()
    from weasyprint import HTML
    from weasyprint.urls import URLFetcher

    inform("Writing the PDF. That takes a few seconds; --format html skips it.")
    # The default fetcher would embed any local file or URL that the page names.
    document: bytes = HTML(
        string=page, url_fetcher=URLFetcher(allowed_protocols={"data"})
    ).write_pdf()
    return document
