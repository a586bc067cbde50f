"""Query results to figures, to HTML, to PDF."""
