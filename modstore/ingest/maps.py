"""Pathway maps as rows to store: each is a set of genes, with its drawing."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

import pyarrow as pa

from modstore.db.catalog import Row
from modstore.formats.annotations.maps import MapFolder, read_map
from modstore.formats.annotations.obo import plain_terms
from modstore.formats.annotations.pathway import Pathway
from modstore.formats.files import InputFile
from modstore.ingest.inputs import Content
from modstore.notices import count, examples, notify


def maps_content(source: InputFile) -> Content:
    files = source.files if isinstance(source, MapFolder) else [source]
    maps: dict[str, Pathway] = {}
    empty = []
    for file in files:
        pathway = read_map(file)
        if not any(shape.genes for shape in pathway.shapes):
            empty.append(file.path.name)
        elif maps.setdefault(pathway.term, pathway) is not pathway:
            notify(f"{file.label} is left out, since an earlier file is also {pathway.term}.")
    if not maps:
        remedy = "From KEGG, take your organism's map, such as hsa00240 and not ko00240."
        raise source.error("no box of a map names a gene", remedy)
    rows = {
        "given_map_genes": [row for each in maps.values() for row in _genes(each)],
        "map_shapes": [row for each in maps.values() for row in _shapes(each)],
        "map_lines": [row for each in maps.values() for row in _lines(each)],
    }
    tables = {name: pa.Table.from_pylist(found) for name, found in rows.items() if found}
    terms = plain_terms({term: each.name for term, each in maps.items()}, "pathway_map")
    return Content(tables | {"given_terms": terms}, _description(list(maps.values()), empty))


def _description(maps: Sequence[Pathway], empty: Sequence[str]) -> str:
    genes = {gene.id or gene.label for each in maps for s in each.shapes for gene in s.genes}
    text = f"{maps[0].term}, {maps[0].name}," if len(maps) == 1 else count(len(maps), "map")
    text += f" with {count(len(genes), 'gene')}"
    return f"{text}, leaving out {len(empty):,} with none ({examples(empty)})" if empty else text


def _genes(pathway: Pathway) -> Iterator[Row]:
    for index, shape in enumerate(pathway.shapes):
        for gene in shape.genes:
            yield {"term": pathway.term, "shape": index} | asdict(gene)


def _shapes(pathway: Pathway) -> Iterator[Row]:
    for index, shape in enumerate(pathway.shapes):
        place = {name: value for name, value in vars(shape).items() if name != "genes"}
        yield {"term": pathway.term, "shape": index} | place


def _lines(pathway: Pathway) -> Iterator[Row]:
    for line in pathway.lines:
        xs, ys = zip(*line.points, strict=True)
        ends = {"head": line.head, "tail": line.tail, "is_dashed": line.is_dashed}
        yield {"term": pathway.term, "xs": xs, "ys": ys} | ends
