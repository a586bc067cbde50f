"""What the heading of a sample sheet's column says that it holds."""

import re
from enum import Enum, auto

from modstore.formats.expression.times import UNITS
from modstore.formats.tables.table import header_key


class Role(Enum):
    TIME = auto()
    AGE = auto()  # The time of a developmental series, but otherwise a fact about a subject.
    DATE = auto()
    UNIT = auto()
    TREATMENT = auto()  # A condition of which one subject can have several.
    KIND = auto()  # A condition of which a subject has one, such as its genotype.
    SEX = auto()
    SUBJECT = auto()
    BATCH = auto()
    PROCESSING = auto()  # A plate or a flow cell, which is the batch if nothing else is.
    REPLICATE = auto()
    LANE = auto()
    LIBRARY = auto()
    SAMPLE = auto()
    INCIDENTAL = auto()
    UNKNOWN = auto()


# Subjects that are treated whole, where a donor's cells are shared out among the treatments.
ORGANISMS = (
    "animal",
    "mouse",
    "rat",
    "pig",
    "cow",
    "sheep",
    "dog",
    "horse",
    "monkey",
    "macaque",
    "plant",
)
# Whole words, so that `repressor` is no replicate. Two words are written as one.
_NOUNS = {
    Role.TIME: "t",
    Role.AGE: "age stage",
    Role.TREATMENT: "condition cond treatment treat treated trt group grp stress stimulus stimuli"
    " stimulation stimulated stim tissue organ cellline celltype agent drug compound dose dosage"
    " infection infected perturbation pertiname medium media temperature exposure ligand cytokine"
    " inhibitor sirna shrna knockdown virus pathogen intervention therapy organismpart",
    Role.KIND: "genotype strain species organism ecotype cultivar variety breed mutation diet arm"
    " responder response outcome disease diagnosis phenotype vaccine",
    Role.SEX: "sex gender",
    Role.SUBJECT: "subject subj subjid usubjid patient pid donor individual indiv participant"
    f" person volunteer {' '.join(ORGANISMS)}",
    Role.BATCH: "block",
    Role.PROCESSING: "plate flowcell chip slide",
    Role.REPLICATE: "replicate rep repl replica replication repeat repetition biorep bioreplicate"
    " biologicalreplicate biolrep replicategroup",
    Role.LANE: "lane run seqrun sequencingrun techrep techreplicate technicalrep"
    " technicalreplicate",
    Role.LIBRARY: "library lib",
    Role.SAMPLE: "sample biosample specimen title",
    Role.INCIDENTAL: "well barcode index adapter rin rqn reads readgroup bases bytes spots"
    " avgspotlen sizefactor libsize librarysize normfactors instrument platform sequencer layout"
    " strandedness operator technician file filename path fastq bam md note comment"
    " weight height bmi race ethnicity cage version",
}
_ROLE_OF = {noun: role for role, nouns in _NOUNS.items() for noun in nouns.split()}
_TIME_WORDS = {"time", "times", "timepoint", "timepoints", "tp", "visit", "duration"}
_TIME_WORDS |= set(UNITS) - {"s", "m", "w", "y", "ct"}
# Words that add nothing to a heading, among them those of GEO and of ArrayExpress.
_FILLERS = {
    *("id", "identifier", "code", "no", "nr", "num", "number", "name", "label", "accession"),
    *("status", "state", "of", "ch", "characteristics", "characteristic", "factor", "value"),
}
# A date or a day beside one of these is not when the sample was taken.
_OTHER_EVENTS = {
    *("run", "seq", "sequencing", "library", "prep", "extraction", "isolation", "processing"),
    *("scan", "hybridization", "release", "load", "create", "update", "submission", "birth"),
}


def words_of(heading: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def role_of(heading: str) -> Role:
    words = [word for word in words_of(heading) if word not in _FILLERS]
    present = set(words)
    if present & {"batch", "batches"}:
        return Role.BATCH
    if words and words[-1] in ("unit", "units"):
        return Role.UNIT
    if present & _OTHER_EVENTS and present & {"date", *_TIME_WORDS}:
        return Role.INCIDENTAL
    if "date" in present:
        return Role.DATE
    if present & _TIME_WORDS:
        return Role.AGE if "age" in present else Role.TIME
    if present & {"tech", "technical"} and _noun(words) is Role.REPLICATE:
        return Role.LANE
    # What is in brackets is a unit, as in `dose (uM)`, or the point, as in `Factor Value[dose]`.
    outside = [word for word in words_of(heading.partition("(")[0]) if word not in _FILLERS]
    return _noun(outside) or _noun(words) or _by_first_word(words)


def _noun(words: list[str]) -> Role | None:
    """The last word says what a column is: `donor_sex` holds sexes, and `cell donor` donors."""
    for start in range(len(words)):
        noun = "".join(words[start:])
        if noun == "t" and start:
            continue
        for spelling in (noun, noun.removesuffix("s"), re.sub("(id|no|code|number)$", "", noun)):
            if spelling in _ROLE_OF:
                return _ROLE_OF[spelling]
    return None


def _by_first_word(words: list[str]) -> Role:
    """For such as `dose_uM` and `weight_kg`."""
    first = words[0] if words else ""
    if first in ("dose", "temperature"):
        return Role.TREATMENT
    return Role.INCIDENTAL if _ROLE_OF.get(first) is Role.INCIDENTAL else Role.UNKNOWN


def describes_samples(heading: str) -> bool:
    """Whether a heading is one that sample sheets have, even over a column of numbers."""
    key = header_key(heading)
    # Many gene symbols are such words too, but those have digits or are in capitals.
    is_short = heading.isupper() and len(key) < 4 and key not in ("day", "age", "sex", "bmi", "rin")
    if is_short or re.search(r"\d", key):
        return False
    role = role_of(heading)
    if role is Role.INCIDENTAL:  # The others, such as `reads`, may head the values themselves.
        return key in ("well", "rin", "weight", "bmi") or key.startswith("lib")
    return role not in (Role.UNKNOWN, Role.SAMPLE)
