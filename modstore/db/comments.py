"""The SQL comments on a store's tables, views, macros and columns."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from itertools import takewhile

from modstore.db.catalog import SQL_FOLDER, Catalog, step

_CREATED = re.compile(r"CREATE OR REPLACE (VIEW|MACRO) ([\w.]+)(\([^)]*\) AS TABLE)?")
_ALIASES = {
    "latest_modules": "modules",
    "placings": "recurrences",
    "module_genes": "members",
    "module_motifs": "motifs",
}


def install_comments(catalog: Catalog, definitions: Sequence[str]) -> None:
    """`definitions` are the texts of the views and macros."""
    comment_definitions(catalog, definitions)
    _comment(catalog, _table_comments(catalog))


def comment_definitions(catalog: Catalog, definitions: Sequence[str]) -> None:
    _comment(catalog, _definition_comments(definitions))


def _comment(catalog: Catalog, comments: Iterator[tuple[str, str]]) -> None:
    # COMMENT ON takes no bound values. All of this text is modstore's own.
    statements = [
        f"COMMENT ON {target} IS '{text.replace(chr(39), chr(39) * 2)}'"
        for target, text in comments
    ]
    with step("Commenting the store"):
        catalog.connection.execute(";".join(statements))


def _definition_comments(definitions: Sequence[str]) -> Iterator[tuple[str, str]]:
    for text in definitions:
        opening = takewhile(lambda line: line.startswith("--"), text.splitlines())
        for kind, name, is_table in _CREATED.findall(text):
            yield f"{kind}{' TABLE' * bool(is_table)} {name}", " ".join(x[3:] for x in opening)


def _table_comments(catalog: Catalog) -> Iterator[tuple[str, str]]:
    texts = tomllib.loads((SQL_FOLDER / "comments.toml").read_text(encoding="utf-8"))
    for table, text in texts["tables"].items():
        yield f"TABLE _base.{table}", text
    for row in catalog.rows("own_columns"):
        table, column = row["table_name"], row["column_name"]
        key = f"{_ALIASES.get(table, table)}.{column}"
        if text := texts["columns"].get(key) or texts["columns"].get(column):
            yield f'COLUMN {row["schema_name"]}.{table}."{column}"', text
