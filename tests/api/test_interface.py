"""The public names: none is lost, and each has help with an example that holds."""

import doctest
import inspect
import shutil

import pandas as pd
import pytest
from support import ROOT, STORED

import lexicon
import lexicon.export
import lexicon.sklearn
from lexicon._cli import cli

PUBLIC = {name: getattr(lexicon, name) for name in lexicon.__all__} | {
    "export.bundle": lexicon.export.bundle,
    "export.export": lexicon.export.export,
    "sklearn.DictionaryClassifier": lexicon.sklearn.DictionaryClassifier,
}


def members(name):
    value = PUBLIC[name]
    own = (n for n in vars(value) if not n.startswith(("_", "set_")))
    return [(name, value), *((f"{name}.{n}", getattr(value, n)) for n in own)]


def public_names():
    for name in PUBLIC:
        for path, member in members(name):
            yield f"lexicon.{path}"
            if inspect.isfunction(member) or inspect.isfunction(
                vars(member).get("__init__") if inspect.isclass(member) else None
            ):
                parameters = inspect.signature(member).parameters
                yield from (f"lexicon.{path}({p})" for p in parameters if p != "self")
    for name, command in cli.commands.items():
        flags = (flag for p in command.params for flag in p.opts + p.secondary_opts)
        yield from (f"lexicon {name} {flag}" for flag in flags if flag[0] == "-")


def test_no_documented_name_argument_or_flag_is_lost():
    assert set((STORED / "interface.txt").read_text().splitlines()) <= set(public_names())


@pytest.mark.parametrize("name", PUBLIC)
def test_help_has_an_example_that_holds(name):
    methods = (m for _, m in members(name) if inspect.isroutine(m) or isinstance(m, property))
    assert [method for method in methods if not method.__doc__] == []
    shutil.copytree(ROOT / "examples", "examples")
    names = {"lexicon": lexicon, "pd": pd}
    examples = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, names, name, None, 0)
    assert examples.examples
    try:
        assert doctest.DebugRunner().run(examples).failed == 0
    except doctest.UnexpectedException as failure:
        raise failure.exc_info[1] from None
