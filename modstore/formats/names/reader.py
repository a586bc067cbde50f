"""Gene names in any format: SGD_features, gene_info, HGNC, a GEO platform, or a map."""

import pyarrow as pa

from modstore.formats.files import InputFile
from modstore.formats.names.databases import is_gene_info, is_sgd, read_gene_info, read_sgd
from modstore.formats.names.platform import is_platform, read_platform
from modstore.formats.names.table import SHAPE, read_name_table
from modstore.formats.tables.reference_rows import Remarks, is_filled

_FORMATS = ((is_sgd, read_sgd), (is_gene_info, read_gene_info), (is_platform, read_platform))


def read_names(file: InputFile, remarks: Remarks) -> pa.Table:
    reader = next((read for is_format, read in _FORMATS if is_format(file)), read_name_table)
    records = reader(file, remarks)
    if not is_filled(records["id"]).any():
        raise file.error("no row names a gene", SHAPE, 1)
    return records
