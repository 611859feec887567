"""Whatever stands for a puzzle, as a native position."""

import json
import os
from collections.abc import Mapping

from . import _arguments, _grids
from ._errors import Error, wrong_type
from ._native import Position


def read(source: object, rules: Mapping[str, object]) -> Position:
    keys = _arguments.rules_json(rules)
    if isinstance(source, str):
        return _read_text(_arguments.text("the puzzle", source), keys)
    if isinstance(source, bytes):
        return Position.from_bytes(source, keys)
    if isinstance(source, os.PathLike):
        return Position.from_bytes(_arguments.read_file(source), keys)
    if _grids.is_list(source):
        return _read_grid(source, keys)
    raise wrong_type("a puzzle", "text, a catalogue name, a Path, nested lists or an array", source)


def reread(position: Position, rules: Mapping[str, object]) -> Position:
    """`position` under other rules."""
    if not rules:
        return position
    changed, labels = read(position.text(), rules), position.labels()
    # The text may have shortened the labels. They come back, unless the rules made other pieces.
    is_same = {label[1:] for label in changed.labels()} == {label[1:] for label in labels}
    return changed.with_labels(labels) if is_same else changed


def _read_text(text: str, keys: str) -> Position:
    try:
        return Position.from_text(text, keys)
    except Error as error:
        if os.path.isfile(text):
            error.help = "a string is never taken for a file's name: give a pathlib.Path"
        raise


def _read_grid(grid: object, keys: str) -> Position:
    text = _arguments.text("the puzzle", json.dumps(_grids.grid(grid), ensure_ascii=False, separators=(",", ":")))
    try:
        return Position.from_text(text, keys)
    except Error as error:
        # They are places in a text that the caller never saw.
        error.line = error.column = None
        raise
