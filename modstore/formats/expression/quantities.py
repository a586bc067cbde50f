"""What a heading says that its column holds, as `LFQ intensity 2h` and `2h_padj` do."""

import re
from dataclasses import dataclass

from modstore.formats.tables.table import header_key

SEPARATORS = " _.,:;|-"


def words(pattern: str) -> re.Pattern[str]:
    """Match whole words, where a capital may start one. A space stands for any punctuation."""
    hump = "(?<=[a-z])(?=[A-Z])"
    spelled = pattern.replace(" ", r"[\W_]*")
    return re.compile(rf"(?:(?<![A-Za-z])|{hump})(?i:{spelled})(?:(?![A-Za-z])|{hump})")


@dataclass(frozen=True)
class Quantity:
    pattern: re.Pattern[str]
    scale: str | None = None


# Where a table has several, the first of these is read: the one nearest to what was measured.
QUANTITIES = (
    Quantity(words("(max )?lfq( intensit(y|ies))?"), "intensity"),
    Quantity(words("reporter intensity corrected"), "intensity"),
    Quantity(words("(reporter )?intensit(y|ies)|(pg )?quantity|peak area"), "intensity"),
    Quantity(words("ibaq"), "intensity"),
    Quantity(words("((raw|read|expected|est) )?counts?|(num )?reads"), "counts"),
    Quantity(words("tpm"), "linear"),
    Quantity(words("cpm|rpm"), "linear"),
    Quantity(words("[fr]pkm"), "linear"),
    Quantity(words("abundances?")),
    Quantity(words("(avg )?signal|expr(ession)?|values?")),
    Quantity(words("raw")),
    Quantity(words("vst|rlog|z score")),
    Quantity(words("log (2 )?(fc|fold( change)?|ratio)|l2?fc|coef(ficient)?"), "log ratio"),
    Quantity(words("fold( change)?|fc|ratio"), "ratio"),
)
MEAN = words("means?|average|avg|ave|median")
_PROCESSED = words("norm(ali[sz]ed)?|scaled|log( (2|10))?")
STATISTIC = words(
    "(adj(usted)? )?[pq] val(ue)?s?|p adj(ust(ed)?)?|adj p|fdr|signific(ant|ance)|lfc se"
    "|(st|std|standard) dev(iation)?|(std|standard) err(or)?|variance|conf (lo|hi)"
    "|[tz] (stat(istic)?|value)|statistic|ave expr|base mean|(eff(ective)? )?length"
    "|peptides|psms|coverage|(ms ms|spectral|ratio|intensity) counts?|identification type"
    "|detection|abs call|n beads|(neg|minus)? log (10 )?([pq]|p adj|fdr)|±"
)
# These name conditions too: SD is also short days, and N is nitrogen.
PERHAPS_STATISTIC = words(
    r"s d|s e( m)?|std|err(or)?|var|cv|n|ci( (95|l|r|low(er)?|high|upper))?|lower|upper"
    "|stat|score|sig|lr|[bfpqtz]|log cpm"
)
_VERSUS = re.compile(rf"(.+?)[{SEPARATORS}]*(?:(?<![A-Za-z])|(?<=\d[a-z]))(?i:vs|versus)(.+)")


@dataclass(frozen=True)
class Heading:
    sample: str  # What is left without the words for the quantity.
    quantity: Quantity | None
    is_mean: bool
    is_processed: bool

    @property
    def rank(self) -> tuple[bool, bool, bool, int]:
        """Columns of one rank hold the same quantity, and the lowest is the best to read."""
        place = QUANTITIES.index(self.quantity) if self.quantity else -1
        return self.is_change, self.is_mean, self.is_processed, place

    @property
    def is_change(self) -> bool:
        return self.quantity is not None and self.quantity.scale in ("ratio", "log ratio")

    @property
    def is_plain(self) -> bool:
        return not (self.quantity or self.is_mean or self.is_processed)

    @property
    def key(self) -> str:
        return header_key(self.sample)


def read_heading(text: str) -> Heading:
    quantity = next((each for each in QUANTITIES if each.pattern.search(text)), None)
    rest = without(text, quantity.pattern.search(text)) if quantity else text
    rest = without(rest, mean := MEAN.search(rest))
    rest = without(rest, processed := _PROCESSED.search(rest))
    return Heading(rest, quantity, mean is not None, processed is not None)


def without(text: str, match: re.Match[str] | None) -> str:
    """The text less the match, and less the brackets and separators that set it off."""
    if match is None:
        return text
    before = text[: match.start()].rstrip(SEPARATORS + "([")
    after = text[match.end() :].lstrip(SEPARATORS + ")]")
    return "_".join(filter(None, (before, after)))


def without_shared_control(names: list[str]) -> list[str]:
    """`2h_vs_0h` and `4h_vs_0h` are the changes at 2 h and 4 h."""
    matches = list(filter(None, map(_VERSUS.fullmatch, names)))
    is_shared = len(matches) == len(names) and len({match[2] for match in matches}) == 1
    return [match[1] for match in matches] if is_shared else names
