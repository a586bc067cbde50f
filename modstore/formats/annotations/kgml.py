"""KEGG's KGML. It places boxes and compounds; the lines follow from reactions and relations."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from lxml.etree import _Element as Element

from modstore.formats.annotations.pathway import (
    Gene,
    Line,
    MapError,
    Pathway,
    Point,
    Shape,
    around,
    coordinate,
)

_ROLES = {"gene": "gene", "ortholog": "gene", "enzyme": "gene", "compound": "compound"}
_FORMS = {"rectangle": "box", "roundrectangle": "round", "circle": "oval"}
_HEADS = {"inhibition": "bar", "repression": "bar", "binding/association": None}
_DASHED = {"indirect effect", "missing interaction", "state change"}
_DOT, _GROUP_MARGIN, _GAP = 14, 2, 1.5


def read_kgml(root: Element, default_name: str) -> Pathway:
    term = root.get("name", "").removeprefix("path:") or default_name
    pathway = Pathway(term, root.get("title") or term)
    entries = root.findall("entry")
    symbols = dict(_symbols(entries))
    placed: dict[str | None, Shape] = {}
    for entry in entries:
        if entry.get("type") == "group":
            continue
        ids = _gene_ids(entry)
        genes = tuple(Gene(gene_id, symbols.get(gene_id)) for gene_id in ids)
        for graphics in entry.iterfind("graphics"):
            if graphics.get("type") == "line":
                pathway.lines.append(line := _drawn_line(graphics))
                pathway.shapes.extend([_on_line(line, genes)] if genes else [])
            elif not graphics.get("name", "").startswith("TITLE:"):
                pathway.shapes.append(shape := _shape(entry, graphics, genes))
                placed.setdefault(entry.get("id"), shape)
    groups = dict(_groups(entries, placed))
    pathway.shapes.extend(groups.values())
    pathway.lines.extend([*_reactions(root, placed), *_relations(root, placed | groups)])
    return pathway


def _gene_ids(entry: Element) -> list[str]:
    """After the organism's code comes an Entrez id or a locus, as in hsa:790 and sce:YAL001C."""
    names = entry.get("name", "").split() if entry.get("type") == "gene" else []
    return [name.split(":", 1)[-1] for name in names if name != "undefined"]


def _first_name(graphics: Element) -> str:
    return graphics.get("name", "").split(",")[0].removesuffix("...").strip()


def _symbols(entries: list[Element]) -> Iterator[tuple[str, str]]:
    """A box lists the symbol and aliases of its first gene, and not the symbols of the others."""
    for entry in entries:
        for gene_id, graphics in product(_gene_ids(entry)[:1], entry.findall("graphics")):
            if symbol := _first_name(graphics):
                yield gene_id, symbol


def _shape(entry: Element, graphics: Element, genes: tuple[Gene, ...]) -> Shape:
    role = _ROLES.get(entry.get("type", ""), "process")
    label = graphics.get("name", "") if role == "process" else _first_name(graphics)
    texts = (graphics.get("x"), graphics.get("y"))
    sizes = (graphics.get("width", "45"), graphics.get("height", "17"))
    x, y, width, height = (coordinate(text, graphics.sourceline) for text in (*texts, *sizes))
    form = _FORMS.get(graphics.get("type", ""), "box")
    return Shape(role, form, x, y, abs(width), abs(height), label, genes)


def _drawn_line(graphics: Element) -> Line:
    texts = graphics.get("coords", "").split(",")
    if len(texts) < 4 or len(texts) % 2:
        raise MapError("a line needs an x and a y for two points or more", graphics.sourceline)
    values = [coordinate(text, graphics.sourceline) for text in texts]
    return Line(list(zip(values[::2], values[1::2], strict=True)))


def _on_line(line: Line, genes: tuple[Gene, ...]) -> Shape:
    """Overview maps draw an enzyme as a line. A dot in its middle takes the colour."""
    middle = len(line.points) // 2
    (x, y), (next_x, next_y) = line.points[middle - 1 : middle + 1]
    return Shape("gene", "oval", (x + next_x) / 2, (y + next_y) / 2, _DOT, _DOT, "", genes)


def _groups(
    entries: list[Element], placed: Mapping[str | None, Shape]
) -> Iterator[tuple[str | None, Shape]]:
    for entry in entries:
        ids = [component.get("id") for component in entry.iterfind("component")]
        if members := [placed[key] for key in ids if key in placed]:
            yield entry.get("id"), around(members, _GROUP_MARGIN)


def _reactions(root: Element, placed: Mapping[str | None, Shape]) -> Iterator[Line]:
    """From each substrate to the enzyme, which has the reaction's id, and on to each product."""
    for reaction in root.iterfind("reaction"):
        if (enzyme := placed.get(reaction.get("id"))) is None:
            continue
        is_reversible = reaction.get("type") == "reversible"
        for part in reaction.iterchildren("substrate", "product"):
            if compound := placed.get(part.get("id")):
                has_head = is_reversible or part.tag == "product"
                yield replace(_between(enzyme, compound), head="arrow" if has_head else None)


def _relations(root: Element, placed: Mapping[str | None, Shape]) -> Iterator[Line]:
    """Two enzymes that share a compound (ECrel) are joined by their reactions already."""
    for relation in root.iterfind("relation"):
        start, end = placed.get(relation.get("entry1")), placed.get(relation.get("entry2"))
        if not start or not end or relation.get("type") == "ECrel":
            continue
        subtypes = {
            each.get("name", ""): each.get("value") for each in relation.iterfind("subtype")
        }
        if relation.get("type") == "maplink":
            link, other = (start, end) if start.role == "process" else (end, start)
            compound = placed.get(subtypes.get("compound"), other)
            yield replace(_between(link, compound), is_dashed=True)
        else:
            head = next((_HEADS[name] for name in _HEADS if name in subtypes), "arrow")
            is_dashed = not _DASHED.isdisjoint(subtypes)
            yield replace(_between(start, end), head=head, is_dashed=is_dashed)


def _between(start: Shape, end: Shape) -> Line:
    return Line([_edge(start, end), _edge(end, start)])


def _edge(shape: Shape, towards: Shape) -> Point:
    """Where the line between the two centres leaves the first shape."""
    across, down = towards.x - shape.x, towards.y - shape.y
    reach = max(abs(across) / (shape.width / 2 + _GAP), abs(down) / (shape.height / 2 + _GAP), 1)
    return shape.x + across / reach, shape.y + down / reach
