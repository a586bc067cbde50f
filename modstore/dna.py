"""What the readers of sequences and the motif search both know about DNA."""

# Each letter stands at the number whose bits are the bases that it allows: A 1, C 2, G 4 and T 8.
IUPAC = "?ACMGRSVTWYHKDBN"
_COMPLEMENTS = str.maketrans("ACGT", "TGCA")


def reverse_complement(bases: str) -> str:
    return bases.translate(_COMPLEMENTS)[::-1]
