"""Names as people type or paste them: quoted, in brackets, numbered, or under headings."""

import re

# A comma before one last digit is part of a name, as in yeast's ADE5,7.
_WORD = re.compile(r"(?:[^\s,;\"“”`]|(?<=[A-Za-z]\d),(?=\d(?![\w.]))(?!\d[\"']?,\d))+")
# R begins each line with an index, and people number theirs.
_INDEX = re.compile(r"^[ \t]*(?:\[\d+\]|\d+[.)])(?=[ \t]+\S)", re.MULTILINE)
_CALL = re.compile(r"^\s*(?:[\w.]+\s*(?:<-|=)\s*)?(?:c\((?!\d\))|\w+\(\[|\[)|,\s*dtype=.*")
_LABEL = re.compile(r"^\s*(?:[#>].*|[^,;\t:\"']+:(?=\s|$)(?!\s*[-+\d.e]+,?\s*$))")
_NUMBER = re.compile(r"[-+\u2212]?[\d.]*\d(?:e[-+]?\d+)?%?", re.IGNORECASE)
_HEADING = re.compile(
    r"(up|down)?-?(regulated)?|induced|repressed|genes?|symbols?|names?|ids?|list|cluster|module"
    r"|group|top|degs?|hits|x|and|of|in|my",
    re.IGNORECASE,
)
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def is_printed_list(text: str) -> bool:
    """Whether R or Python wrote it as one list, however its lines are broken."""
    return bool(_INDEX.match(text) or _CALL.match(text)) and not re.match(r"\s*\[1,\]", text)


def words_of(line: str) -> list[str]:
    return [word for word in map(_bare, _WORD.findall(line)) if any(map(str.isalnum, word))]


def loose_names(text: str) -> tuple[list[str], list[str]]:
    """The names in some text, and the headings and numbers that stand among them."""
    lines: list[list[str]] = []
    skipped = []
    for line in _CALL.sub("", _INDEX.sub("", text)).splitlines():
        if label := _LABEL.match(line):
            skipped.append(label[0].strip())
        words = words_of(line[label.end() :] if label else line)
        if _is_heading(words, is_first=not lines):
            skipped.append(line.strip())
        elif words:
            lines.append(words)
    numbers = [word for words in lines for word in words if is_number(word)]
    are_ids = len(numbers) > 2 * (sum(map(len, lines)) - len(numbers))
    are_counted = numbers[:2] in (["0", "1"], ["1", "2"])
    names: list[str] = []
    for words in lines:
        # Beside a name, a number is its rank or its score, though it may be an Entrez id too.
        has_name = not all(map(is_number, words))
        for word in words:
            is_id = re.fullmatch(r"\d+(\.0)?", word) and (are_ids or not (has_name or are_counted))
            if is_id:
                names.append(word.removesuffix(".0"))
            else:
                (skipped if is_number(word) else names).append(word)
    return names, skipped


def _is_heading(words: list[str], is_first: bool) -> bool:
    if words == ["up"] and not is_first:  # The fly's gene upheld.
        return False
    worded = [word for word in words if not is_number(word)]
    return bool(worded) and len(words) - len(worded) < 2 and all(map(_HEADING.fullmatch, worded))


def _bare(word: str) -> str:
    """Less the marks around it, but not those of a name such as IMP2', Su(H) or l(2)gl."""
    word = word.lstrip("•").rstrip(".:")
    inner = word.lstrip("".join(_BRACKETS))
    if inner.startswith(("'", "\u2018")):
        return re.sub(r"['\u2019][)\]}]*$", "", inner[1:])
    surplus = {end: inner.count(end) - inner.count(start) for start, end in _BRACKETS.items()}
    if surplus[")"] > inner.endswith(")") and ")" in inner.rstrip(")]}"):  # (CA)n
        return word
    length = len(inner)
    while length and surplus.get(inner[length - 1], 0) > 0:
        length -= 1
        surplus[inner[length]] -= 1
    return inner[:length]
