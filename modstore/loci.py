"""Gene names that are the same in every table."""

# Systematic names of budding yeast and Arabidopsis, which their expression tables use as ids.
LOCUS = r"Y[A-P][LR]\d{3}[WC](?:-[A-Z])?|Q0\d{3}|AT[1-5CM]G\d{5}"
