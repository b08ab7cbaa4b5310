"""The native cutting of Chinese, Japanese and Thai, against ICU's."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import _native
from lexicon._model import segmenters
from lexicon._model.tokenizer import PACKAGED, Tokenizer

PARTS = {
    "chinese": "房间 很 干净 服务 服务员 态度 不 不好 好吃 大 大学 学生 生活 5 10 wifi a 鼐",
    "japanese": "ホテル は 綺麗 でし た 部屋 コーヒー ズヂ ー ァ の 東京 京都 都 2 ok",
    "thai": "อาหาร อร่อย มาก ไม่ ดี ตา ตาก กลม ลม มา การ ร้าน บริการ แย่ ที่ สุด ที่สุด คน ขับ รถ ๆ",
}


def pieces_of(words):
    found = segmenters.segmented("icu", _native.WordTable(words))
    forms = map(found.forms.word, found.numbers)
    every = [(form, *span) for form, span in zip(forms, found.spans.tolist(), strict=True)]
    return [every[a:b] for a, b in zip(found.offsets, found.offsets[1:], strict=False)]


@pytest.mark.parametrize("language", PARTS)
def test_usual_words_are_cut_as_icu_cuts_them_and_mostly_without_it(language, monkeypatch):
    rng, icu, asked = random.Random(0), segmenters.splitter("icu"), []
    drawn = (rng.choices(PARTS[language].split(), k=rng.randint(1, 14)) for _ in range(3000))
    words = sorted({*map("".join, drawn)})
    monkeypatch.setattr(segmenters, "splitter", lambda _: lambda w: asked.append(w) or icu(w))
    assert pieces_of(words) == [*map(icu, words)]
    assert len(asked) < (0.3 if language == "thai" else 0) * len(words) + 1


@given(st.sets(st.text("房间很干净々𠮷ホテルーはอาหารดีุ่ฯๆ5星aé'ကဘ", min_size=1, max_size=12)))
def test_any_word_is_cut_as_icu_cuts_it(words):
    assert pieces_of(sorted(words)) == [*map(segmenters.splitter("icu"), sorted(words))]


@given(
    st.lists(st.sampled_from([*"房かルดุ่ัำAl1，。 '·\"-\u3099\u200c", "&amp;"]), max_size=9).map(
        "".join
    ),
    st.sampled_from([PACKAGED, Tokenizer(), Tokenizer(split_digits=True)]),
)
def test_the_quick_way_through_a_run_gives_the_usual_tokens(text, tokenizer):
    """An entity at its start sends a word the usual way."""
    read = [tokenizer.encode([start + text]) for start in ("间", "&#38388;")]
    quick, usual = ((b.new_words.words(), b.ids.tolist(), b.punctuation.tolist()) for b in read)
    assert quick == usual
