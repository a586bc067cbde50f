import itertools
import random
import re

import pytest

from modstore.formats.expression.sample_names.reading import UnclearNamesError, design_from_names


def spelled_out(scheme):
    """Each name of `{a|b}_{0|2}h;...`, with its choices. `@` is a running number."""
    found = []
    for part in scheme.split(";"):
        pieces = re.split(r"\{(.*?)\}", part)
        for choice in itertools.product(*(piece.split("|") for piece in pieces)):
            found.append(("".join(choice).replace("@", str(len(found) + 1)), choice[1::2]))
    return found


def read(scheme):
    return design_from_names([name for name, _ in spelled_out(scheme)])


def distinct(design, part):
    return list(dict.fromkeys(getattr(sample, part) for sample in design.samples))


@pytest.mark.parametrize(
    ("names", "times", "unit"),
    [
        ("0min 05min 15min", [0, 5, 15], "min"),
        ("0 0.5h 1,5h", [0, 0.5, 1.5], "h"),
        ("X0h X0.5h X12h", [0, 0.5, 12], "h"),
        ("T0 t3 T12", [0, 3, 12], None),
        ("T0h T2h", [0, 2], "h"),
        ("Day8 day_10 D12", [8, 10, 12], "d"),
        ("30min 1h 1d", [30, 60, 1440], "min"),
        ("30m 2h", [30, 120], "min"),
        ("6M 12M 18M", [6, 12, 18], "m"),
        ("6M 1y", [6, 12], "month"),
        ("-1h 0h 1h", [-1, 0, 1], "h"),
        ("ZT4 ZT8", [4, 8], "h"),
        ("10 2 1", [10, 2, 1], None),
    ],
)
def test_times(names, times, unit):
    design = design_from_names(names.split())
    assert [sample.time for sample in design.samples] == times
    assert design.time_unit == unit
    assert {sample.condition for sample in design.samples} == {""}


@pytest.mark.parametrize(
    ("scheme", "conditions", "times"),
    [
        ("{heat|cold}-{0|15|60}min", "heat|cold", [0, 15, 60]),
        ("{WT|KO}-{0|4}h-{1|2}", "WT|KO", [0, 4]),
        ("{cold|heat}_{0|3}h_rep{1|2}", "cold|heat", [0, 3]),
        ("{H2O2|ctrl}_{10|20}min", "H2O2|ctrl", [10, 20]),
        ("heat {0|0.5} h ({1|2})", "heat", [0, 0.5]),
        ("wt_{15|30}_r1", "wt", [15, 30]),
        ("WT_{0|2}h_{A|B}", "WT", [0, 2]),
        ("{0|2}h{|.1}", "", [0, 2]),
        ("mutant_Day{0|8}_{leaf|root}", "mutant_leaf|mutant_root", [0, 8]),
        ("{WT|Bmal1}_ZT{2|6}", "WT|Bmal1", [2, 6]),
        ("A549_day{0|1|3}", "A549", [0, 1, 3]),
        ("Col0_ZT{0|4}_rep{1|2}", "Col0", [0, 4]),
        ("{WT|KO}_{1|2}_ZT{0|4}", "WT|KO", [0, 4]),
        ("{R848|R837}_{0|2}h", "R848|R837", [0, 2]),
        ("{LPS|LPS_R848}_{0|2}h", "LPS|LPS_R848", [0, 2]),
        ("{N|-N}_{0|2}h", "N|-N", [0, 2]),
        ("{0|4}h_Dox{+|-}", "Dox+|Dox-", [0, 4]),
        ("{WT|p53-/-}_{0|4}h", "WT|p53-/-", [0, 4]),
        ("{IL-4|IL-6}_{0|4}h", "IL-4|IL-6", [0, 4]),
        ("{0|4}h_{1|2}_uM", "1_uM|2_uM", [0, 4]),
        ("{mouse|rat}_{1|2}_{0|4}h", "mouse|rat", [0, 4]),
        ("{control|treatment}_{1|2}_{0|4}h", "control|treatment", [0, 4]),
        ("{ctrl|drug}_{0|6}_{1|2}", "ctrl|drug", [0, 6]),
        ("{WT|KO}{1|2|3}_{0|4}h", "WT|KO", [0, 4]),
        ("{WT|Cry1|Cry2}_ZT{0|4}", "WT|Cry1|Cry2", [0, 4]),
        ("{CT26|MC38}_day{0|3}", "CT26|MC38", [0, 3]),
        ("{2D|3D}_day{0|3}", "2D|3D", [0, 3]),
        ("{1M_NaCl|ctrl}_{0|2}h", "1M_NaCl|ctrl", [0, 2]),
        ("{ki|ko}_{1|2|3b}_{0|15}", "ki|ko", [0, 15]),
        ("T47D_{0|4|8}", "T47D", [0, 4, 8]),
        ("{C|T}_{0|6|24}_{1|2}", "C|T", [0, 6, 24]),
        ("{C|T}{0|6}h", "C|T", [0, 6]),
        ("wt_{0|6|24}_{M|F}", "wt_M|wt_F", [0, 6, 24]),
        ("{wt|ko}_{0|2}h_{1|2}/quant.sf", "wt_quant.sf|ko_quant.sf", [0, 2]),
        ("TP{0|1|2}.{1|2|3}", "", [0, 1, 2]),
        ("ZT{0|4}{|.1|.2}", "", [0, 4]),
        ("{0h...2|0h...3|2h...4|2h...5}", "", [0, 2]),
        ("{WT|KO}.{1|2}.{0|4|24}h", "WT|KO", [0, 4, 24]),
        ("{MCF7|A549}.{0|0.5|24}h", "MCF7|A549", [0, 0.5, 24]),
        ("{0|.5|0p75|1}h;1h30", "", [0, 0.5, 0.75, 1, 1.5]),
        ("D0{0|1}H{06|12}_{1|2}", "", [6, 12, 30, 36]),
        ("{\N{MINUS SIGN}1|0|1}h", "", [-1, 0, 1]),
        ("Day{-7|0|7}", "", [-7, 0, 7]),
        ("wt_{0|2}h_rep{1|2}_S@", "wt", [0, 2]),
        ("RIB@_T_{act|ctr}_{6|12}h_D{1|2}", "act|ctr", [6, 12]),
        ("RIB@_T_0h_D{1|2};RIB@_T_{act|ctr}_{6|12}h_D{1|2}", "|act|ctr", [0, 6, 12]),
        ("0h;{cold|heat}_{1|3}h", "|cold|heat", [0, 1, 3]),
        ("CT{0|4|8}_{1|2}_@", "", [0, 4, 8]),
        ("WT_E{9.5|10|10.5}_rep{1|2}", "WT", [9.5, 10, 10.5]),
        ("{baseline|2h|6h}_{1|2}", "", [0, 2, 6]),
        ("{wt|ko}_2024-03-{01|04|11}", "wt|ko", [0, 3, 10]),
        ("{wild type|Per2 KO}, ZT{2|6}, biological rep {1|2}", "wild type|Per2 KO", [2, 6]),
        ("{WT|KO}_T{0|6}_R{1|2}_S@_L001_R1_001", "WT|KO", [0, 6]),
    ],
)
def test_conditions_and_times(scheme, conditions, times):
    design = read(scheme)
    assert distinct(design, "condition") == conditions.split("|")
    assert distinct(design, "time") == times


@pytest.mark.parametrize(
    ("scheme", "part", "labels"),
    [
        ("P{1|2}_day{0|7|28}", "subject", "P1|P2"),
        ("P{1|2}D{0|7}", "subject", "P1|P2"),
        ("P{03|12}_{pre|post}", "subject", "P03|P12"),
        ("Donor{A|B}_Day{0|3}", "subject", "DonorA|DonorB"),
        ("Patient {1|3} {baseline|week 4|week 12}", "subject", "Patient 1|Patient 3"),
        ("Mouse{1|2}_ZT{0|4}", "replicate", "Mouse1|Mouse2"),
        ("D{1|2|3}_T{0|6}", "replicate", "D1|D2|D3"),
        ("{0|2}h_batch{1|2}", "batch", "batch1|batch2"),
        ("{0|2}h_L00{1|2}", "library", "0h|2h"),
    ],
)
def test_labels_that_are_no_condition(scheme, part, labels):
    design = read(scheme)
    assert distinct(design, part) == labels.split("|")
    assert distinct(design, "condition") == [""]


def test_the_reading_is_stated_with_an_example():
    assert read("{cold|heat}_{0|3}h_rep{1|2}").reading == (
        "The design comes from the sample names: "
        "'cold_3h_rep1' is time 3 h, condition 'cold', replicate 'rep1'."
    )


@pytest.mark.parametrize(
    ("scheme", "cause"),
    [
        ("GSM44202{1|2}", "no single time"),
        ("{ctrl|drug}_{1|2}", "times, replicates or ids"),
        ("S{1|2}", "times, replicates or ids"),
        ("{5|1h}", "unit"),
        ("{3m|2d}", "minutes or months"),
        ("{1h_2h|3h}", "more than one time"),
        ("{E14|E16|P0|P4}", "same start"),
        ("{H1|H9}_{0|24|48}", "the times could be '0'.* or 'H1'"),
        ("Day{1|2}_ZT{0|12}", "the times could be"),
        ("D{1|2|3}_ZT{0|12}", "days or subjects"),
        ("24h_{0|10|100}", "the times could be"),
        ("{0|4}h_{0|10|100}", "conditions or replicates"),
        ("{0|4}h_{25|37}", "conditions or replicates"),
        ("{Cry|Per}{1|2}_ZT{0|4}", "replicates or conditions"),
        ("M{1|2}_{0|4}h", "replicates or conditions"),
        ("IL-{1|2}_{0|4}h", "conditions or replicates"),
        ("{0|6}h_REP{1|2}_T{1|2}", "replicates or conditions"),
        ("{0|0_5|1|2}h", "part of the time"),
        ("{m1|0|1|2}h", "part of the time"),
        ("{0-2|2-4|4-6}h", "ranges"),
        ("{D|W}_{0|6|24}", "units of time or conditions"),
        ("{2|4}h_{0.1|0.2}", "conditions or replicates"),
        ("X{.1|0|1}h", "sign"),
        ("MCF7{0|2|24}h", "first digit"),
        ("{ctrl|2h|6h}_{1|2}", "no single time"),
        ("{naive_0h|early_2h|late_8h}", "labels of one course"),
    ],
)
def test_names_that_would_need_a_guess_are_refused(scheme, cause):
    with pytest.raises(UnclearNamesError, match=cause):
        read(scheme)


CONDITIONS = [
    *("WT", "KO", "heat", "ctrl", "drug", "Bmal1", "A549", "MCF7", "Col0", "R848", "IL6", "H2O2"),
    *("p53", "T47D", "CD4", "H1N1", "shRNA2", "10uM", "37C", "LPS_IFNg", "Col-0", "4T1", "E2"),
]
TIMES = ["{}h", "{}min", "{}hr", "{} h", "Day{}", "day_{}", "D{}", "ZT{}", "T{}", "Week{}", "{}"]
GRIDS = [[0, 1, 2, 3], [0, 4, 8, 24], [2, 6, 10], [0, 15, 30, 60], [0, 0.5, 1, 6], [1, 3, 7]]
REPLICATES = ["rep{}", "Rep_{}", "R{}", "{}", "Donor{}", "P{}", "mouse{}"]


def random_experiment(generator):
    """Names, each with its true condition and time."""
    conditions = generator.sample(CONDITIONS, generator.randint(1, 3))
    time_form, replicate_form = generator.choice(TIMES), generator.choice(REPLICATES)
    n_replicates = generator.randint(1, 3)
    order = generator.sample(range(3), 3)
    gap, has_ids = generator.choice("___-. "), generator.random() < 0.2
    cells = list(itertools.product(conditions, generator.choice(GRIDS), range(n_replicates)))
    if n_replicates > 1 and generator.random() < 0.3:
        cells.remove(generator.choice(cells))
    truth = {}
    for number, (condition, time, replicate) in enumerate(cells, 1):
        label = replicate_form.format(replicate + 1) if n_replicates > 1 else ""
        fields = [condition, time_form.format(time), label]
        fields = [*(fields[place] for place in order), f"S{number}" if has_ids else ""]
        truth[gap.join(filter(None, fields))] = (condition, time)
    return truth


def is_right(design, truth):
    pairs = {(sample.condition, truth[sample.name][0]) for sample in design.samples}
    are_grouped = len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})
    return are_grouped and all(sample.time == truth[sample.name][1] for sample in design.samples)


def test_random_names_are_read_rightly_or_refused():
    generator, n_read = random.Random(0), 0
    for _ in range(400):
        truth = random_experiment(generator)
        try:
            design = design_from_names(list(truth))
        except UnclearNamesError:
            continue
        assert is_right(design, truth), list(truth)
        n_read += 1
    assert n_read >= 360  # Of all, though some are ambiguous.
