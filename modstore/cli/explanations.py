"""What `explain` prints."""

from modstore.cli.terminal import print_frame, print_table, say
from modstore.notices import count
from modstore.query.explain import Explanation


def print_explanation(found: Explanation) -> None:
    say(f"{found.gene} is {'in' if found.is_member else 'not in'} module {found.module_id}.")
    for reason in found.reasons:
        say(reason, indent="  ")
    if not found.conditions.empty:
        print()
        print_frame(found.conditions.round(3))
    if not found.paths.empty:
        say("\nThe paths that carry its TFRank score:")
        rows = [
            (row["network"], f"{row['share']:.1%}", _path_text(row["path"], row["targets"]))
            for row in found.paths.to_dict("records")
        ]
        print_table(["network", "share", "path"], rows)


def _path_text(path: list[str], targets: list[str]) -> str:
    if not path:
        return "all other paths"
    if not targets:
        return "its own place in the module"
    shown = ", ".join(targets[:4]) + (", ..." if len(targets) > 4 else "")
    return " -> ".join([*path, f"{count(len(targets), 'gene')} ({shown})"])
