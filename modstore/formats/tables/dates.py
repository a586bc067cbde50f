"""What spreadsheets make of gene symbols such as MARCH1, SEPT2 and OCT4."""

# In English and in the other languages that spreadsheets commonly use.
_MONTH = (
    "(jan|ene|gen|f[eé][bv]r?|m[aä]r[sz]?|mrz|a[pbv]r|ma[yig]|mei|jun|giu|jul|lug|aug|ago|se[pt]t?"
    "|o[ckut]t|nov|d[eéi][cz])"
)
_FORMS = "|".join(
    (
        rf"\d\d?[-/. ]+(?i:{_MONTH})\.?([-/ ]\d{{2,4}})?",
        # Worms have genes such as set-1 and set-16, and Oct-4 is an alias.
        rf"(?i:{_MONTH})\.?[-/ ](0\d|20\d\d)",
        r"(Feb|Mar|Apr|Sept?|Set|Oct|Nov|Dec)-\d\d",
        r"\d{4}[-/]\d\d?[-/]\d\d?([ T][\d:.]+)?",
        r"\d\d?/\d\d?/\d{2,4}|\d\d?[-.]\d\d?[-.]\d{4}",
    )
)
DATE_LIKE = f"^({_FORMS})$"
