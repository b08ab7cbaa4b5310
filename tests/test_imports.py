"""Imports run one way, between modules and between folders, wherever in a file they stand."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest
from support import ROOT

MODULES = {
    ".".join(["lexicon", *path.relative_to(base).with_suffix("").parts]).removesuffix(
        ".__init__"
    ): path
    for folder, base in (("lexicon", ROOT / "lexicon"), ("export", ROOT))
    for path in (ROOT / folder).rglob("*.py")
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES or alias.name == "_native" else node.module


@pytest.mark.parametrize("depth", [2, None], ids=["folders", "modules"])
def test_no_import_cycle(depth):
    graph = defaultdict(set)
    for name, path in MODULES.items():
        for imported in set(imports(path)) & MODULES.keys():
            source, target = (".".join(each.split(".")[:depth]) for each in (name, imported))
            graph[source] |= {target} - {source}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("lexicon._errors") < order.index("lexicon._cli")
