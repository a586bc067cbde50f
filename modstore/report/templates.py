"""The jinja2 environment of the templates in reports/, and of a user's own."""

import base64
import hashlib
import json
import operator
from contextlib import suppress
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from modstore.errors import UsageError
from modstore.notices import count, p_value_text, span_text
from modstore.output import xml_text
from modstore.query.behaviour import NOT_COMPARED
from modstore.query.story import listed, noun
from modstore.version import __version__

TEMPLATE_FOLDER = Path(__file__).parent.parent / "reports"


@cache
def _environment(own: Path | None) -> jinja2.Environment:
    built_in = jinja2.FileSystemLoader(TEMPLATE_FOLDER)
    loaders = [built_in, jinja2.PrefixLoader({"modstore": built_in})]
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.FileSystemLoader(own), *loaders] if own else loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=own is not None,
        bytecode_cache=_compiled_templates(),
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.filters |= {
        "p_value": p_value_text,
        "count_of": count,
        "thousands": "{:,}".format,
        "item": operator.getitem,
        "from_json": json.loads,
        "breakable": _breakable,
        "listed": listed,
        "noun": noun,
        "xml_text": xml_text,
        "script_hash": _script_hash,
    }
    environment.globals |= {"span": span_text, "not_compared": NOT_COMPARED}
    return environment


def _compiled_templates() -> jinja2.BytecodeCache | None:
    """Compiling takes longer than rendering. jinja2 keeps the result in a private folder."""
    with suppress(OSError, RuntimeError):
        return jinja2.FileSystemBytecodeCache(pattern=f"modstore-{__version__}-%s.cache")
    return None


def compile_templates(own: Path | None) -> None:
    for name in jinja2.FileSystemLoader(TEMPLATE_FOLDER).list_templates():
        if not name.startswith("web/"):
            _environment(own).get_template(name)


def _breakable(text: str) -> Markup:
    """Let a name such as HALLMARK_E2F_TARGETS break between its words."""
    return Markup("_<wbr>").join(text.split("_"))


def _script_hash(script: str) -> str:
    """What a content security policy needs to let this script run, and no other."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def render(template: str, own: Path | None = None, /, **values: object) -> Markup:
    """Files in the folder `own` take the place of those of the same name."""
    try:
        return Markup(_environment(own).get_template(template).render(**values))
    except jinja2.TemplateError as error:
        if own is None:
            raise
        place = f"A template in {own}"
        if isinstance(error, jinja2.TemplateSyntaxError):
            place = f"{error.filename}, line {error.lineno}"
        raise UsageError(f"{place}: {type(error).__name__}: {error}") from error
