"""Blocks marked `console` and `python` run as written, in order, beside a copy of examples/."""

import re
import shlex
import shutil

import pytest
from support import ROOT, run

from lexicon._cli import cli
from lexicon._training.networks.settings import Settings

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text("utf-8")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(text_of(p))], ids=lambda p: p.name
)
def test_examples_run(page):
    shutil.copytree(ROOT / "examples", "examples")
    names = {}
    for language, code in BLOCK.findall(text_of(page)):
        if language == "python":
            exec(code, names)
        else:
            commands = re.findall(r"^\$ lexicon (.*)", code, re.MULTILINE)
            assert len(commands) == code.count("$ ")
            for command in commands:
                run(*shlex.split(command, comments=True))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_flag_is_described():
    described = set(re.findall(r"--[a-z0-9-]+", "".join(map(text_of, PAGES))))
    flags = {flag for command in cli.commands.values() for p in command.params for flag in p.opts}
    assert {flag for flag in flags if flag.startswith("--")} - described == set()


@pytest.mark.parametrize(("column", "architecture"), [(0, "cam2"), (1, "dcnn")])
def test_the_defaults_of_training_are_as_stated(column, architecture):
    settings = Settings.of(architecture=architecture)
    table = re.findall(
        r"^\| `--([\w-]+)` \| ([\d.,]+) \| ([\d.,]+) \|",
        text_of(ROOT / "docs/training.md"),
        re.MULTILINE,
    )
    assert len(table) > 10
    for flag, *stated in table:
        value = getattr(settings, flag.replace("-", "_"))
        assert list(map(float, stated[column].split(","))) == list(
            value if isinstance(value, tuple) else [value]
        ), flag
