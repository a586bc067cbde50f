"""Telling controls by the parts of their names."""

import re

from modstore.formats.expression.sample_names.words import CONTROL_WORDS

# A part of a condition's name. A sheet may also say that nothing was given, or a dose of 0.
CONTROL = re.compile(rf"(?:{CONTROL_WORDS})\d*|-|0+[a-zμ]*|no|false")
# `non-infected` and `before LPS` say what was not done, and so have nothing of `LPS` in them.
NEGATED = re.compile(
    r"(?<![^\W_])((non|not|no|pre|before|without)[ _.-]+[^\W_]+|non[a-z]+ed|pretreatment)"
)


def name_parts(name: str) -> set[str]:
    return set(re.split(r"[ _]+|(?<=\w)[.-](?=\w)", name.casefold())) - {""}
