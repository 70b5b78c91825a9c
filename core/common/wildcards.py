"""Expand * and ? in path arguments, which Windows shells do not expand."""

import argparse
import glob
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, override


def expand_wildcards(paths: Sequence[Path]) -> list[Path]:
    """Expand glob patterns in `paths`. A pattern with no match is retained, to be reported as a missing file."""
    expanded_paths = []
    for path in paths:
        is_pattern = bool({"*", "?"} & set(str(path))) and not os.path.lexists(path)
        matching_paths = glob.glob(str(path).replace("[", "[[]")) if is_pattern else []  # noqa: PTH207 (it may be absolute)
        expanded_paths += sorted(map(Path, matching_paths)) or [path]
    return expanded_paths


class ExpandWildcardsAction(argparse.Action):
    """An argparse action that expands wildcards in path arguments."""

    @override
    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option: str | None = None) -> None:
        setattr(namespace, self.dest, expand_wildcards(values))
