"""Loading what a report needs, while DuckDB is busy and Python would be idle."""

from importlib import import_module

from modstore.report.options import Options


def warm_up(options: Options) -> None:
    """A failure here can be ignored, since it recurs when the report is made."""
    from modstore.report.pdf import import_weasyprint
    from modstore.report.templates import compile_templates

    import_module("modstore.report.write")
    compile_templates(options.templates)
    if "pdf" in options.media:
        import_weasyprint()
