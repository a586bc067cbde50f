"""The gene symbols behind the names that collections of motifs give to factors.

HOCOMOCO uses UniProt's mnemonics, and HOMER the names of the laboratory. Neither can be left to
resolve as an alias: P63 is one of CKAP4.
"""

import re

_HOCOMOCO = re.compile(r"([A-Z0-9]+)(?:_(HUMAN|MOUSE)\b|\.H1\d[A-Z]+\.).*")
_HOMER = re.compile(r"([^(/]+)((?:\([^()]*\)[^(/]*)+)/.*")
_JASPAR_IDS = re.compile(r"^([A-Z]{2,3}\d{4}\.\d+[._])+(?=.)")

# A mnemonic has at most five characters, and UniProt shortens a family's names in one way.
_FAMILIES = {
    r"AP2([A-E])": r"TFAP2\1",
    r"ARI(\d[A-C])": r"ARID\1",
    r"BARH(\d)": r"BARHL\1",
    r"BC(11[AB])": r"BCL\1",
    r"BH([AE]\d\d)": r"BHLH\1",
    r"COE(\d)": r"EBF\1",
    r"COT(\d)": r"NR2F\1",
    r"CR3L(\d)": r"CREB3L\1",
    r"HME(\d)": r"EN\1",
    r"HEN(\d)": r"NHLH\1",
    r"HX([A-D]\d+)": r"HOX\1",
    r"NDF(\d)": r"NEUROD\1",
    r"NF2L(\d)": r"NFE2L\1",
    r"NFAC(\d)": r"NFATC\1",
    r"NGN(\d)": r"NEUROG\1",
    r"NKX(\d)\.?(\d)": r"NKX\1-\2",
    r"ONEC(\d)": r"ONECUT\1",
    r"P([567]3)": r"TP\1",
    r"PHX(2[AB])": r"PHOX\1",
    r"PKNX(\d)": r"PKNOX\1",
    r"PO(\dF\d)": r"POU\1",
    r"PRD(\d\d)": r"PRDM\1",
    r"RHXF(\d)": r"RHOXF\1",
    r"SMCA(\d)": r"SMARCA\1",
    r"SRBP(\d)": r"SREBF\1",
    r"STA(5[AB])": r"STAT\1",
    r"TF7L(\d)": r"TCF7L\1",
    r"THA(\d\d)": r"THAP\1",
    r"TWST(\d)": r"TWIST\1",
    r"TYY(\d)": r"YY\1",
    r"ZBT(\d\d|\d[A-C])": r"ZBTB\1",
    r"ZKSC(\d)": r"ZKSCAN\1",
    r"ZN(\d{3}|\d\d[A-D])|Z(\d{3}[A-D])": r"ZNF\1\2",
    r"ZSCA?(\d\d?[A-C]?)": r"ZSCAN\1",
}
_MNEMONICS = {
    **{"ANDR": "AR", "ATF6A": "ATF6", "BRAC": "TBXT", "BSH": "BSX"},
    **{"DMRTA": "DMRTA1", "DMRTB": "DMRTB1", "DMRTD": "DMRTC2", "DMTA2": "DMRTA2"},
    **{"ERR1": "ESRRA", "ERR2": "ESRRB", "ERR3": "ESRRG", "EVI1": "MECOM", "GCR": "NR3C1"},
    **{"HMBX1": "HMBOX1", "HNF6": "ONECUT1", "HTF4": "TCF12", "ITF2": "TCF4", "KAISO": "ZBTB33"},
    **{"MCR": "NR3C2", "MGAP": "MGA", "MUSC": "MSC", "MYBA": "MYBL1", "MYBB": "MYBL2"},
    **{"OZF": "ZNF146", "P5F1B": "POU5F1B", "PEBB": "CBFB", "PIT1": "POU1F1", "PLAL1": "PLAGL1"},
    **{"PLAL2": "PLAGL2", "PRGR": "PGR", "RORG": "RORC", "RX": "RAX", "STF1": "NR5A1"},
    **{"SUH": "RBPJ", "TF2L1": "TFCP2L1", "TF2LX": "TGIF2LX", "TF2LY": "TGIF2LY", "TF65": "RELA"},
    **{"TFE2": "TCF3", "THA": "THRA", "THB": "THRB", "UBIP1": "UBP1", "UNC4": "UNCX"},
    **{"Z324A": "ZNF324", "ZEP1": "HIVEP1", "ZEP2": "HIVEP2", "ZF64A": "ZFP64"},
}
_LABORATORY_NAMES = {
    **{"AP-1": "AP1", "AP-2ALPHA": "TFAP2A", "AP-2GAMMA": "TFAP2C", "AP4": "TFAP4", "ARE": "AR"},
    **{"BRN1": "POU3F3", "BRN2": "POU3F2", "C-JUN-CRE": "JUN", "C-MYC": "MYC", "N-MYC": "MYCN"},
    **{"AMYB": "MYBL1", "BMYB": "MYBL2", "CHOP": "DDIT3", "COUP-TFII": "NR2F2", "E2A": "TCF3"},
    **{"EAR2": "NR2F6", "ERE": "ESR1", "ERRA": "ESRRA", "FRA1": "FOSL1", "FRA2": "FOSL2"},
    **{"FXR": "NR1H4", "GRE": "NR3C1", "HEB": "TCF12", "HIF-1A": "HIF1A", "HIF-1B": "ARNT"},
    **{"HIF2A": "EPAS1", "HNF6": "ONECUT1", "NF-E2": "NFE2", "NFKB-P65": "RELA", "NRF2": "NFE2L2"},
    **{"NUR77": "NR4A1", "OCT2": "POU2F2", "OCT4": "POU5F1", "OCT6": "POU3F1", "PIT1": "POU1F1"},
    **{"PR": "PGR", "PU.1": "SPI1", "SCL": "TAL1", "SF1": "NR5A1", "TBET": "TBX21", "TR4": "NR2C2"},
    # Names of families and of sites, which are also the symbols or aliases of unrelated genes.
    **{name: f"{name} motif" for name in ("CRE", "HRE", "ISRE", "NF1", "RFX", "USF", "ETS", "GFY")},
}


def short_name(title: str) -> str:
    """A motif's title less JASPAR's id, or less the experiment that HOMER took it from."""
    if homer := _HOMER.fullmatch(title.partition(",BestGuess:")[0]):
        return homer[1] + homer[2]
    return _JASPAR_IDS.sub("", title.partition(",BestGuess:")[0])


def regulators_of(title: str) -> list[str]:
    """JASPAR joins the partners of a dimer with `::`, and HOMER with `:`."""
    if hocomoco := _HOCOMOCO.fullmatch(title):
        symbol = _symbol(hocomoco[1], _MNEMONICS)
        return [_in_mouse(symbol) if hocomoco[2] == "MOUSE" else symbol]
    if ",BestGuess:" not in title and (homer := _HOMER.fullmatch(title)):
        return [_symbol(name, _LABORATORY_NAMES) for name in homer[1].split(":") if name]
    # JASPAR numbers variants, TRANSFAC writes V$MYOD_01, and CIS-BP (Tfap2a)_(Mus_musculus).
    name = re.sub(r"\(var\.\d+\)$", "", short_name(title))
    name = re.sub(r"^[A-Z]\$([^_]+).*|^\((.+?)\)_\(.*", r"\1\2", name)
    return [re.sub(r"^p(?=[567]3$)", "TP", part) for part in name.split("::") if part]


def _symbol(name: str, exceptions: dict[str, str]) -> str:
    if name.upper() in exceptions:
        return exceptions[name.upper()]
    for pattern, symbol in _FAMILIES.items():
        if match := re.fullmatch(pattern, name.upper()):
            return match.expand(symbol)
    return name


def _in_mouse(symbol: str) -> str:
    return re.sub(r"^TP(?=\d)", "TRP", symbol).replace("ZNF", "ZFP").capitalize()
