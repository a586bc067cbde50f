"""The jinja2 environment of the templates in reports/."""

from functools import cache
from pathlib import Path

import jinja2

from modstore.notices import count, p_value_text, span_text

TEMPLATE_FOLDER = Path(__file__).parent.parent / "reports"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATE_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"p_value": p_value_text, "count_of": count}
    environment.globals["span"] = span_text
    return environment


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(**values)
