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
    "replicate": "br exp expt experiment trial run pool sample id mouse rat animal pig cow "
    "monkey fish fly plant embryo culture flask well dish",
    "condition": "cond condition treat treatment trt group strain line genotype drug compound "
    "dose diet moi",
}
# With a number these name a molecule, a kind of cell or a setting, and never count samples.
FAMILIES = {"il", "cd", "th", "tlr", "fgf", "bmp", "wnt", "ccl", "cxcl", "stat", "irf", "ph"}
AMOUNT = r"(?:(?-i:[pnuμm]M)|[nuμm]g|gy|%|deg)(?![^\W\d_])"
CONTROL_WORDS = (
    r"(?:si|sh|sg|neg)?(?:controls?|ctrl?|ctl|cntrl|con|scr(?:ambled?)?)|ck|mock|veh(?:icle)?|dmso"
    r"|pbs|saline|media|sham|placebo|naive|normoxi[ac]|none|nt|ut"
    r"|un(?:stim|(?:treat|stimulat|infect|induc|expos|stress|injur|wound|transfect|irradiat)ed)"
)
WILD_TYPE = "wt|wildtype"
REPLICATE_MARK = r"rep|(?<![a-z])b?r\d"


def counts_from_one(numbers: Iterable[float]) -> bool:
    distinct = set(numbers)
    return distinct == set(range(1, len(distinct) + 1))
