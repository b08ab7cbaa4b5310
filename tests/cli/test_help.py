"""What a newcomer sees first."""

import re

import pytest
from support import EXAMPLE, run

COMMANDS = [
    "findings",
    "themes",
    "opinions",
    "score",
    "build",
    "report",
    "compare",
    "convert",
    "evaluate",
    "explain",
]


def test_commands_are_grouped_and_findings_come_first():
    groups = [
        part for part in run("--help").stdout.split("\n\n") if re.search(r"^  [a-z]+  ", part, re.M)
    ]
    assert len(groups) >= 3
    assert groups[0].splitlines()[1].split()[0] == "findings"
    assert all(any(f"  {name} " in group for group in groups) for name in COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_shared_options_are_on_every_command(command):
    said = run(command, "--help").stdout
    assert [flag for flag in ("--quiet", "--verbose") if flag not in said] == []


@pytest.mark.parametrize("command", ["findings", "themes", "build"])
def test_the_summary_fits_a_screen_and_names_no_engine(command):
    said = run(command, EXAMPLE, "-o", "out.csv").stderr
    assert len(said.splitlines()) <= 24
    assert "Engine" not in said
    assert "Engine" in run(command, EXAMPLE, "-o", "out.csv", "--verbose").stderr
