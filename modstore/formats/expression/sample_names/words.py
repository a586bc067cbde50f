"""Words that say what a field of a name is, and numbers that only count. All are patterns."""

from collections.abc import Iterable

# With a number or a letter, these give a field its role wherever they stand.
SURE_MARKS = {
    "lane": r"lane|tech(?:nical)?[ _.-]?rep(?:licate)?",
    "batch": "batch",
    "replicate": r"(?:bio(?:l|logical)?[ _.-]?)?rep(?:l|licate|lica|eat)?",
}
# These do so only if every name has the same: beside `rat_1`, `mouse_1` names a condition.
# An animal is no subject, since it may be one of three that were killed at that time.
COMMON_MARKS = {
    "subject": "patient pat pt donor subject subj sub participant individual ind volunteer person",
    "replicate": "br exp expt experiment run pool sample id mouse rat animal pig cow monkey fish "
    "fly plant embryo culture flask well dish",
    "condition": "cond condition treat treatment trt group strain line genotype drug compound "
    "dose diet moi",
}
AMOUNT = r"(?:(?-i:[pnuμm]M)|[nuμm]g|gy|%|deg)(?![^\W\d_])"
CONTROL = (
    r"wt|wildtype|control|ctrl|ctl|ctr|con|mock|untreated|unstim(?:ulated)?|veh(?:icle)?|dmso|sham"
)


def counts_from_one(numbers: Iterable[float]) -> bool:
    distinct = set(numbers)
    return distinct == set(range(1, len(distinct) + 1))
