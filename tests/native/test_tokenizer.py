import random
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from lexicon import LexiconError, _native
from lexicon._base import limits
from lexicon._model.tokenizer import PACKAGED, Tokenizer

words = Tokenizer().words
SUBWORDS = st.sampled_from(
    [*"aZé'’ .,-\n@<>&;:()/3", "<br />", "&amp;", "http://", "❤️", "\u200d", "\u0301", "한", "ि"]
)
TEXTS = st.lists(SUBWORDS | st.text(max_size=3) | st.text("abcXYZ", max_size=18), max_size=30).map(
    "".join
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t DON'T don&#39;t", ["don't"] * 3),
        ("Straße STRASSE ｆｕｌｌ ﬁne", ["strasse", "strasse", "full", "fine"]),
        ("café cafe\u0301 CAFÉ", ["café"] * 3),
        ("यह फ़ोन अच्छा है।", ["यह", unicodedata.normalize("NFKC", "फ़ोन"), "अच्छा", "है"]),
        ("good<br />bad &amp; ugly", ["good", "bad", "ugly"]),
        ("price <low but quality> high", ["price", "low", "but", "quality", "high"]),
        ("see https://a.example/x?y=1 or www.shop.com, @bob's me@example.org", ["see", "or"]),
        ("love❤️❤ 🤬 :( :-))) <3", ["love", "❤️", "❤️", "🤬", ":(", ":-)", "<3"]),
        ("👍🏽 👨‍👩‍👧", ["👍", "👨‍👩‍👧"]),
        ("one\x85two\u2028three\x0cfour\xa0five", ["one", "two", "three", "four", "five"]),
        ("'quoted' well-made mp3 1999 soft\xadly", ["quoted", "well", "made", "mp3", "softly"]),
        ("\x1b[1;31mbad\x1b[0m pan", ["bad", "pan"]),
        ("", []),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_the_papers_tokens_keep_case_and_drop_numbers_and_symbols():
    paper = Tokenizer(
        fold_case=False, split_apostrophes=True, keep_symbols=False, split_digits=True
    )
    assert paper.words("Don't buy mp3 :( 10") == ["Don", "t", "buy", "mp"]


def test_punctuation_starts_a_clause_and_a_hyphen_does_not():
    tokens = Tokenizer().tokens("not so well-made. Good, though<br>really")
    assert [t.word for t in tokens if t.starts_clause] == ["not", "good", "though", "really"]


@given(st.lists(TEXTS, max_size=4))
def test_a_batch_agrees_with_each_text_alone(texts):
    vocabulary = _native.WordTable(["", "a", "é"])
    batch = Tokenizer().encode(texts, vocabulary)
    spellings = vocabulary.words() + batch.new_words.words()
    assert [spellings[term] for term in batch.ids] == [
        word for text in texts for word in words(text)
    ]
    assert batch.lengths.tolist() == [len(words(text)) for text in texts]


@given(st.lists(TEXTS | st.text("aeT  .,'-:;<", max_size=90), max_size=4))
def test_no_text_of_a_buffer_is_read_with_its_neighbours(texts):
    def read(held):
        batch = PACKAGED.encode(held)
        return batch.new_words.words(), *(array.tolist() for array in batch[:4])

    texts = [*texts, "and more " * 10]
    assert read(_native.Lines(*_native.packed_texts(texts))) == read(texts)


def test_a_large_batch_in_another_alphabet_tells_long_words_apart():
    rng = random.Random(0)
    spelled = ["д" * size + end for size in range(1, 20) for end in ("", "а", "аб", "ба", "z")]
    texts = [" ".join(rng.choices(spelled, k=50)) for _ in range(200)]
    vocabulary = _native.WordTable(spelled[::7])
    batch = PACKAGED.encode(texts, vocabulary)
    assert batch.words(batch.ids.tolist(), vocabulary) == " ".join(texts).split()
    other = _native.WordTable(spelled[::3])
    translated = batch.translated(vocabulary, other)
    assert translated.words(translated.ids.tolist(), other) == " ".join(texts).split()
    assert {*translated.new_words.words()} == {*spelled} - {*spelled[::3]}


@given(TEXTS)
def test_tokens_lie_in_order_within_the_text(text):
    bounds = [bound for token in Tokenizer().tokens(text) for bound in (token.start, token.end)]
    assert [0, *bounds, len(text)] == sorted([0, *bounds, len(text)])


@given(TEXTS | st.text("aabwXT    .,'-!?\"()<\n\r:;", max_size=200), st.booleans())
def test_the_quick_ascii_path_agrees_with_the_general_one(text, split_apostrophes):
    # The quick path needs a gap after each word, and takes no tab for one.
    tabbed = text.replace(" ", "\t").replace("\n", "\f").replace("\r", "\f") + "\t"
    tokens = Tokenizer(split_apostrophes=split_apostrophes).tokens
    assert tokens(text) == tokens(tabbed)


@given(
    st.text(
        st.sampled_from("aZяЖё .,-'?&:;<\n")
        | st.characters(categories=["L"], min_codepoint=0x80, max_codepoint=0x7FF),
        max_size=90,
    )
)
def test_the_quick_path_of_other_alphabets_agrees_with_the_general_one(text):
    # A soft hyphen changes no word, and the quick path stops at it.
    def read(written):
        settings = Tokenizer(informal=True, unified=True)._settings()
        batch = _native.encode([written], settings, _native.WordTable([]))
        return (
            batch.new_words.words(),
            batch.ids.tolist(),
            batch.punctuation.tolist(),
            batch.variants[0],
        )

    assert read(text) == read("".join(c + "\xad" * (not c.isascii()) for c in text))


@given(
    st.text(
        st.characters(categories=["Lu", "Ll", "Lo"], max_codepoint=0x52F), min_size=1, max_size=8
    )
)
def test_composed_and_decomposed_spellings_are_one_word(word):
    assert words(unicodedata.normalize("NFD", word)) == words(word)


def test_a_word_past_the_limit_is_refused():
    with pytest.raises(LexiconError, match="has a word of over"):
        Tokenizer().encode(["x" * (limits.WORD_BYTES + 1)])


def test_half_a_character_is_refused():
    with pytest.raises(LexiconError, match="not valid Unicode"):
        words("bad \udc80 byte")


@pytest.mark.skipif(unicodedata.unidata_version != "14.0.0", reason="the tables are of Unicode 14")
def test_the_unicode_tables_are_what_their_script_writes():
    subprocess.run([sys.executable, ROOT / "tools/make_unicode_tables.py", "t.inc"], check=True)
    assert Path("t.inc").read_text() == (ROOT / "csrc/unicode/unicode_tables.inc").read_text()


@given(TEXTS | st.text("aeTZ  .,'-:;!?()\n\r`{[", max_size=150))
def test_every_instruction_set_gives_the_same_tokens(isa, text):
    _native.use_isa(isa)
    found = PACKAGED.tokens(text)
    _native.use_isa("portable")
    assert found == PACKAGED.tokens(text)
