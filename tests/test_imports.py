"""Imports run one way, in the order of layers that the architecture page states."""

import ast
import re
from collections import Counter, defaultdict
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


def graph(name_of):
    edges = defaultdict(set)
    for name, path in MODULES.items():
        for imported in set(imports(path)) & MODULES.keys():
            edges[name_of(name)] |= {name_of(imported)} - {name_of(name)}
    return edges


def folder_of(module):
    return module if MODULES[module].name == "__init__.py" else module.rpartition(".")[0]


@pytest.mark.parametrize("name_of", [str, folder_of], ids=["modules", "folders"])
def test_no_import_cycle(name_of):
    # The package's root loads its public names from the layers, and the commands use those names.
    edges = {name: others for name, others in graph(name_of).items() if name != "lexicon"}
    edges.pop("lexicon._cli", None)  # It registers the commands, which use its options.
    assert len(list(TopologicalSorter(edges).static_order())) >= len(edges)


def test_each_layer_knows_only_those_before_it():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    layers = re.findall(r"^\| \d+ \| `(\w+)`", page, re.MULTILINE)
    edges = graph(lambda module: [*module.split("."), ""][1])
    assert edges.keys() - {"", "__main__", "sklearn"} == set(layers)
    known = {layer: {*layers[:i], *[""] * (layer == "_cli")} for i, layer in enumerate(layers)}
    assert {layer: edges[layer] - known[layer] for layer in layers} == {x: set() for x in layers}
    assert edges["_running"].isdisjoint({"_model", "_engines"})


def test_no_folder_is_crowded():
    sources = (p for top in ("lexicon", "export", "csrc", "tools") for p in (ROOT / top).rglob("*"))
    sizes = Counter(p.parent for p in sources if p.suffix in (".py", ".h", ".cpp", ".js"))
    assert max(sizes.values()) <= 16, sizes.most_common(1)
