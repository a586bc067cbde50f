"""Scripts that let a shell complete commands, options and file names."""

from argparse import ArgumentParser

import shtab

from modstore.cli.parser import build_parser

_KINDS = {"FILE": shtab.FILE, "DIR": shtab.DIRECTORY}


def completion_script(shell: str) -> str:
    parser = build_parser()
    _mark_paths(parser)
    return str(shtab.complete(parser, shell))


def _mark_paths(parser: ArgumentParser) -> None:
    for action in parser._actions:  # argparse has no public way to list them.
        if action.metavar in _KINDS:
            vars(action)["complete"] = _KINDS[action.metavar]
        for command in action.choices.values() if isinstance(action.choices, dict) else ():
            _mark_paths(command)
