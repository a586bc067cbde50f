"""The words with which conditions are named as controls."""

import re

CONTROL = re.compile(
    r"((si|sh|sg|neg)?(controls?|ctrl?|ctl|cntrl|scr(ambled?)?)|mock|veh(icle)?|dmso|pbs|saline"
    r"|sham|placebo|naive|none|nt|ut|un(treated|stim(ulated)?|infected|induced|exposed|stressed))"
    r"\d*|-|0+[a-zμ]*|no|false"
)
# `non-infected` and `before LPS` say what was not done, and so have nothing of `LPS` in them.
NEGATED = re.compile(
    r"(?<![^\W_])((non|not|no|pre|before|without)[ _.-]+[^\W_]+|non[a-z]+ed|pretreatment)"
)


def name_parts(name: str) -> set[str]:
    return set(re.split(r"[ _]+|(?<=\w)[.-](?=\w)", name.casefold())) - {""}
