"""WikiPathways' GPML, in the versions of 2013 and 2021."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from lxml.etree import _Element as Element

from modstore.formats.annotations.gpml_lines import Attributes, outline, read_lines
from modstore.formats.annotations.pathway import Gene, Pathway, Shape, around

_WP_ID = re.compile(r"(?<![A-Za-z\d])WP\d+")
_GENE_TYPES = ("geneproduct", "protein", "rna", "dna")
_FORMS = {"rectangle": "box", "none": "none"} | dict.fromkeys(
    ("oval", "nucleus", "vesicle", "mim-degradation"), "oval"
)
_GROUP_MARGIN = 8


def read_gpml(root: Element, default_name: str) -> Pathway:
    own = Attributes(root)
    places = (Attributes(root, "Xref").get("id"), own.get("version"), default_name)
    found = _WP_ID.search(" ".join(places))
    term = found[0] if found else default_name
    pathway = Pathway(term, own.get("name") or term, lines=list(read_lines(root)))
    placed: dict[Element, Shape] = {}
    for element in root.iter("{*}DataNode", "{*}Label", "{*}Shape"):
        if line := outline(Attributes(element, "Graphics")):
            pathway.lines.append(line)
        placed[element] = _shape(element, is_outlined=line is not None)
    pathway.shapes.extend([*placed.values(), *_groups(root, placed), *_states(root, placed)])
    return pathway


def _shape(element: Element, is_outlined: bool) -> Shape:
    own, graphics = Attributes(element), Attributes(element, "Graphics")
    x, y, width, height = map(graphics.number, ("centerx", "centery", "width", "height"))
    if abs(math.sin(graphics.rotation)) > math.sin(math.pi / 4):
        width, height = height, width
    label, gene_id = own.get("textlabel"), _gene_id(Attributes(element, "Xref"))
    role = _role(own, gene_id)
    shape_type = graphics.get("shapetype") or ("none" if role == "label" else "rectangle")
    form = "none" if is_outlined else _FORMS.get(shape_type.lower(), "round")
    gene = Gene(gene_id, " ".join(label.split()) or None)
    genes = (gene,) if role == "gene" and (gene.id or gene.label) else ()
    return Shape(role, form, x, y, abs(width), abs(height), label, genes)


def _role(own: Attributes, gene_id: str | None) -> str:
    if own.tag != "DataNode":
        return own.tag.lower()
    kind = own.get("type").lower()
    if kind in _GENE_TYPES:
        return "gene"
    source = Attributes(own.element, "Xref").get("database")
    is_gene_database = re.search("(?i)gene|ensembl|uniprot|hgnc|mgi|sgd|tair|base|zfin", source)
    if kind in ("", "unknown", "undefined") and gene_id and is_gene_database:
        return "gene"
    return "compound" if kind == "metabolite" else "process"


def _gene_id(xref: Attributes) -> str | None:
    """A bare number is an Entrez id to the store, so another database's must not stay bare."""
    source, given = xref.get("database").lower(), xref.get("id")
    if source.startswith("kegg") or given.startswith("SGD:"):
        return given.split(":", 1)[-1] or None
    if not given.isdecimal() or source.startswith(("entrez", "ncbi")):
        return given or None
    prefix = next((name for name in ("hgnc", "mgi", "rgd") if source.startswith(name)), None)
    return f"{prefix.upper()}:{given}" if prefix else None


def _groups(root: Element, placed: Mapping[Element, Shape]) -> Iterator[Shape]:
    """A group has no place of its own in GPML 2013a. A plain one only moves shapes together."""
    members = defaultdict(list)
    for element, shape in placed.items():
        members[Attributes(element).get("groupref")].append(shape)
    for group in map(Attributes, root.iter("{*}Group")):
        key, style = group.get("groupid") or group.get("graphid"), group.get("style")
        kind = (style or group.get("type")).lower()
        if key and members[key] and kind != ("group" if style else "transparent"):
            form = "round" if kind == "complex" else "box"
            yield around(members.pop(key), _GROUP_MARGIN, form, group.get("textlabel"))


def _states(root: Element, placed: Mapping[Element, Shape]) -> Iterator[Shape]:
    """Marks such as P. In 2013a one names its node, and in 2021 it stands inside it."""
    by_id = {Attributes(element).get("graphid"): shape for element, shape in placed.items()}
    for state in root.iter("{*}State"):
        own, graphics = Attributes(state), Attributes(state, "Graphics")
        parent = next(state.iterancestors("{*}DataNode"), None)
        if node := by_id.get(own.get("graphref")) if parent is None else placed[parent]:
            x = node.x + graphics.number("relx") * node.width / 2
            y = node.y + graphics.number("rely") * node.height / 2
            width, height = abs(graphics.number("width")), abs(graphics.number("height"))
            yield Shape("state", "oval", x, y, width, height, own.get("textlabel"))
