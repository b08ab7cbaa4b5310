"""Lines, rows of CSV and ragged sums against plain twins."""

import csv
import io
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import LexiconError, _native
from lexicon._base.arrays import offsets_of
from lexicon._corpus.formats.delimited import _batches
from lexicon._corpus.formats.table import Header
from lexicon._corpus.input.source import Source
from lexicon._output.files import text_cell
from lexicon._output.tables import Table, number_cell, write_csv

UTF8_EDGES = bytes.fromhex("00 7f 80 8f 90 9f a0 bf c0 c1 c2 df e0 e1 ed ef f0 f1 f4 f5 ff")
PLACES = [(0, 0), (1, 1), (63, 0), (65, 70), (130, 0)]  # The bytes before and after.
CELLS = st.one_of(
    st.none(),
    st.integers(-(1 << 70), 1 << 70),
    st.floats(),
    st.integers(-(10**12), 10**12).map(lambda steps: steps / 10_000),
    st.text("aé '=-@1,;\"\t\n", max_size=4),
    st.sampled_from(["a\ud800", "&amp;", -0.0, True]),
)
ROWS = st.lists(st.lists(st.integers(0, 4), max_size=9), min_size=1, max_size=5)


@given(
    st.text("ab\r\né😀", max_size=30), st.integers(1, 9), st.sampled_from(["utf-8-sig", "utf-16"])
)
def test_lines_are_pythons_wherever_blocks_end(text, size, encoding):
    source = Source("a", io.BytesIO(text.encode(encoding)), "utf-8-sig", "strict", "")
    found = [line for block in source.blocks(size) for line in _native.Lines(block)]
    assert found == [line.removesuffix("\n") for line in io.StringIO(text, newline=None)]


@given(st.lists(st.sampled_from(UTF8_EDGES), max_size=4).map(bytes), st.sampled_from(PLACES))
def test_what_python_decodes_is_utf8(isa, odd, around):
    before, after = around
    content = ("é" * (before // 2) + "a" * (before % 2)).encode() + odd + b"a" * after
    assert _native.is_utf8(content) == (content.decode(errors="ignore").encode() == content)


def test_each_start_of_a_character_is_checked_as_python_checks_it(isa):
    for start in map(bytes, product(UTF8_EDGES, UTF8_EDGES, (0x7F, 0x80), (0x7F, 0xBF))):
        is_valid = start.decode(errors="ignore").encode() == start
        assert _native.is_utf8(start) == _native.is_utf8(b"a" * 62 + start + b"a" * 70) == is_valid


def test_a_bad_byte_in_a_late_block_is_named_by_its_line():
    source = Source("a", io.BytesIO("é\r\n".encode() * 40 + b"\xe9\n"), "utf-8-sig", "strict", "")
    with pytest.raises(LexiconError, match="line 41 is not valid utf-8"):
        [*source.blocks(7)]


@given(st.lists(st.tuples(CELLS, CELLS), max_size=5))
def test_rows_of_a_table_are_written_as_their_cells_are(rows):
    def cell(value):
        return text_cell(value) if isinstance(value, str) else number_cell(value)

    file = io.BytesIO()
    write_csv(file, Table(["a", "b"], [[row[i] for row in rows] for i in (0, 1)]))
    expected = "".join(",".join(map(cell, row)) + "\n" for row in [("a", "b"), *rows])
    assert file.getvalue() == expected.encode(errors="replace")


@given(st.lists(st.text("ab>\n", max_size=6)), st.booleans())
def test_texts_holding(texts, are_packed):
    expected = [i for i, t in enumerate(texts) if "\n>" in "\n" + t or "aab" in t or ">ba" in t]
    held = _native.Lines(*_native.packed_texts(texts)) if are_packed else texts
    assert _native.texts_holding(held, ["\n>", "aab", ">ba"]) == expected


@given(st.lists(st.text("aé😀", max_size=6), min_size=1), st.none() | st.integers(0, 4))
def test_texts_at(texts, characters):
    rows = np.arange(len(texts))[::-2]
    assert [*_native.texts_at(texts, rows, characters)] == [t[:characters] for t in texts[::-2]]


@given(st.floats() | st.floats(-9, 9) | st.integers(-(10**7), 10**7).map(lambda n: n / 2e6))
def test_a_score_is_written_as_python_writes_it(score):
    row = _native.score_rows([7], [], [True], None, [score], [2], ["x"], [0]).decode()
    assert row.split(",")[3].replace("-nan", "nan") == f"{score:.6f}"
    assert row.startswith("7,")


@given(ROWS)
def test_ragged_sums(rows):
    items, offsets = (
        np.array([i for row in rows for i in row], np.int32),
        offsets_of([*map(len, rows)]),
    )
    counts = np.array([np.bincount(row, minlength=5) if row else np.zeros(5, int) for row in rows])
    assert _native.row_totals(items, offsets, np.arange(5.0)).tolist() == list(map(sum, rows))
    maxima = _native.row_maxima(items, offsets, np.arange(5, dtype=np.float32))
    assert maxima.tolist() == [max(row, default=0) for row in rows]
    pairs, sums = np.arange(2 * len(rows)).reshape(-1, 2), np.zeros((5, 2), np.int64)
    _native.add_to_items(items, offsets, pairs, sums)
    assert sums.tolist() == (counts.T @ pairs).tolist()

    table, values = (
        np.arange(15, dtype=np.float32).reshape(5, 3) - 6,
        np.full(len(items), 2, np.float32),
    )
    assert (
        _native.sparse_product(items, values, offsets, table).tolist()
        == (2 * counts @ table).tolist()
    )


def test_signatures_agree_as_far_as_documents_do_on_every_instruction_set(isa):
    hashes = _native.stored_hashes(_native.WordTable(f"w{i}" for i in range(900)))
    agreements = []
    for first in range(0, 800, 20):
        one, other = np.arange(first, first + 62), np.arange(first + 20, first + 82)
        found = _native.signatures(np.append(one, other), [0, 62, 124], hashes, 0)
        agreements.append(int((found[0] == found[1]).sum()))
    # They share 40 of 80 runs of three words.
    assert np.mean(agreements) / 16 == pytest.approx(0.5, abs=0.08)
    _native.use_isa("portable")
    assert (_native.signatures(np.append(one, other), [0, 62, 124], hashes, 0) == found).all()


@given(st.lists(st.text("aé ", min_size=1), max_size=6), st.slices(6))
def test_lines_are_sliced_as_a_list_is(lines, part):
    assert _native.Lines("\n".join(lines).encode())[part] == lines[part]


CELLS = st.text('a é,"\n\r\t', max_size=6)


@given(st.lists(st.tuples(CELLS, CELLS, CELLS)), st.integers(1, 40))
def test_a_table_is_parsed_as_the_standard_library_wrote_it(rows, size):
    rows = [(f"n{i}", *row) for i, row in enumerate(rows)]
    content = io.StringIO()
    csv.writer(content).writerows([("n", "text", "b", "c"), *rows])
    source = Source("a.csv", io.BytesIO(content.getvalue().encode()), "utf-8", "strict", "")
    header = Header(["n", "text", "b", "c"], 1, ",")
    found = [r for part in _batches(source, header, "csv", size, range(4)) for r in part.records()]
    assert [cells for _, cells in found] == rows
    lines = content.getvalue().splitlines()
    assert all(lines[line - 1].startswith(cells[0] + ",") for line, cells in found)


@given(st.sets(st.text("abc", min_size=3, max_size=5)), st.sets(st.integers(0, 2**32 - 1)))
def test_a_listed_word_is_foreign_however_the_hashes_are_spread(listed, others):
    words = _native.WordTable(sorted({*listed, "dad", "did"}))
    hashes = {*_native.stored_hashes(_native.WordTable(listed)).tolist(), *others, *range(99)}
    weights = _native.foreignness(words, np.array(sorted(hashes), np.uint32))
    assert (weights > 10).tolist() == [word in listed for word in words.words()]
