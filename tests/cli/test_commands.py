import json
import os
import pty
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import COMMAND, EXAMPLE, process, refusal, run, write, write_csv

import lexicon
from lexicon._cli import cli


def on_terminal(*words, **variables):
    leader, follower = pty.openpty()
    environment = (
        {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"} | variables
    )
    with subprocess.Popen(
        [*COMMAND, *map(str, words)], stdout=follower, stderr=follower, env=environment
    ) as running:
        os.close(follower)
        shown = b""
        try:
            while more := os.read(leader, 1 << 16):
                shown += more
        except OSError:
            os.close(leader)
    assert running.returncode == 0, shown
    return shown.decode()


@pytest.mark.parametrize("name", cli.commands)
def test_each_help_has_an_example(name):
    assert f"Example:\n    lexicon {name} " in run(name, "--help").stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("build absent.txt", "there is no file absent.txt"),
        ("build empty.txt", "empty.txt is empty"),
        ("build a.txt --model a.txt", "a.txt is not a lexicon model"),
        ("build a.txt --model empty.txt", "empty.txt is not a lexicon model"),
        ("build a.txt -o a.txt", "also an input"),
        ("build a.txt -o d.csv --report d.csv", "two outputs"),
        ("build a.txt -o nowhere/d.csv", "no folder nowhere"),
        ("build a.txt --min-doc 3", "--min-docs"),
        ("build a.txt --memory lots", "such as 500MB"),
        ("build a.txt --encoding klingon", "unknown --encoding"),
        ("build a.txt --significance 0.95", "--significance must be the chance"),
        ("build a.txt --min-docs 0", "--min-docs must be a whole number of at least 1"),
        ("build a.txt --output=", "--output is an empty path"),
        ("biuld a.txt", "build"),
        ("score a.txt --engine native --device cuda", "--engine onnx"),
        ("convert a.txt -o b", "--to"),
        ("explain ...", "no words"),
        ("build \x1b[2Jx", "\\x1b[2Jx"),
    ],
)
def test_bad_input_gets_one_line(words, cause):
    write("a.txt", "great pan\n" * 5)
    write("empty.txt", "")
    result = process(*words.split())
    assert result.returncode != 0
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert cause in result.stderr
    assert sorted(path.name for path in Path().iterdir()) == ["a.txt", "empty.txt"]


@pytest.mark.parametrize(
    ("module", "words", "extra"),
    [
        ("torch", "train a.txt -o m.onnx", "train"),
        ("onnxruntime", "score a.txt --engine onnx", "cpu"),
        ("distributed", "score a.txt --scheduler local", "cluster"),
        ("pyarrow", "score a.txt --format parquet", "formats"),
    ],
)
def test_a_missing_extra_prints_its_install_command(module, words, extra):
    write("a.txt", "great")
    code = f"import sys; sys.modules[{module!r}] = None; from lexicon._cli import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", code, *words.split()], capture_output=True, text=True
    )
    assert result.stderr.count("\n") == result.returncode == 1
    assert f'pip install "lexicon-toolkit[{extra}]"' in result.stderr


@pytest.mark.parametrize(
    ("words", "absent"),
    [
        (["--help"], {"numpy"}),
        (["build", EXAMPLE], {"torch", "gensim", "onnx", "pandas"}),
        (["score", EXAMPLE], {"torch", "gensim"}),
    ],
)
def test_commands_import_only_what_they_need(words, absent):
    log = process(*words, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not absent & imported


def test_a_terminal_gets_a_summary_and_no_color_is_obeyed():
    shown = on_terminal("build", EXAMPLE)
    assert all(part in shown for part in ("Most positive", "120 documents", "\x1b[38;5;33m"))
    assert "rank,term" not in shown
    assert "Engine: " not in shown
    assert "Engine: native" in on_terminal("build", EXAMPLE, "-v")
    assert "\x1b[38" not in on_terminal("build", EXAMPLE, NO_COLOR="1")


def test_escape_codes_in_users_text_never_reach_the_terminal():
    attack = "\x1b]0;title\x07"
    shown = on_terminal(
        "score", write_csv("a.csv", ["id", "text"], [[attack, "great"]]), "--id-column", "id"
    )
    shown += on_terminal("explain", f"great {attack} pan")
    shown += on_terminal("compare", write("b.csv", f"{attack},1\n"), write("c.csv", "x,1\n"))
    assert "\x1b]" not in shown
    assert shown.count("\\x1b]") == 3


def test_shell_completion():
    request = {
        "_LEXICON_COMPLETE": "bash_complete",
        "COMP_WORDS": "lexicon build --min",
        "COMP_CWORD": "2",
    }
    assert process(env=os.environ | request).stdout.strip() == "plain,--min-docs"


def test_info_describes_the_model():
    assert json.loads(run("info", "--json").stdout)["bytes"] < 25_000_000
    assert "cam2" in run("info").stdout


def test_explain_gives_offsets_into_the_original_text_and_marks_the_tenths():
    text = (
        "😀 The CAFE\u0301<br>was wonderful and lovely when we sat down. Sadly the soup was awful"
    )
    found = json.loads(run("explain", text, "--json", "--mark", "--html", "why.html").stdout)
    assert [text[w["start"] : w["end"]] for w in found["words"][:4]] == [
        "😀",
        "The",
        "CAFE\u0301",
        "was",
    ]
    ranked = sorted(found["words"], key=lambda word: word["score"])
    assert [word["mark"] for word in ranked] == ["bottom"] * 2 + [None] * 12 + ["top"] * 2
    assert "awful" in [word["word"] for word in ranked[:2]]
    assert "wonderful" in [word["word"] for word in ranked[-3:]]
    assert found["probability"] == lexicon.score([text])[0].probability
    page = Path("why.html").read_text("utf-8")
    assert (page.count("<span"), page.count("&lt;br&gt;")) == (4, 1)


def test_a_dcnn_draws_its_feature_graph(trained):
    text = "The pan is great <3 and the lid is sturdy too"
    run("explain", text, "--model", trained("--arch dcnn"), "--graph", "g.svg")
    svg = ElementTree.parse("g.svg")
    assert [node.text for node in svg.findall("{*}text")] == text.lower().split()
    assert len(svg.findall("{*}circle")) == 6 + 4  # Half of eleven words, then the top k.
    assert "only a DCNN" in refusal("explain", text, "--graph", "g.svg")


@pytest.mark.parametrize("name", ["build", "score", "opinions", "findings", "themes"])
def test_a_dash_for_the_output_is_standard_output(name):
    assert run(name, EXAMPLE, "-o", "-").stdout == run(name, EXAMPLE).stdout != ""
    assert not Path("-").exists()
