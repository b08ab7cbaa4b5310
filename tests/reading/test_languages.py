"""Other languages than English. All sentences here are model-written."""

import csv
import pickle
import random
from statistics import mean

import pytest
from support import ROOT, process, refusal, run, texts, write

import lexicon
from lexicon._model.tokenizer import PACKAGED

MODEL = lexicon.Model()
# Things, praise and complaints.
PHRASES = {
    "de": (
        "Das Zimmer ist,Der Kaffee ist,Die Straße ist",
        "großartig,herrlich",
        "furchtbar,dreckig",
    ),
    "es": (
        "El cuarto es,La playa es,El desayuno es",
        "maravilloso,estupendo",
        "terrible,asqueroso",
    ),
    "el": ("Ο καφές είναι,Ο κήπος είναι,Ο χώρος είναι", "καλός,υπέροχος", "κακός,απαίσιος"),
    "zh": ("房间非常,早餐非常,酒店非常", "漂亮,舒适", "糟糕,难看"),
}


def corpus(code, count=120):
    rng, (things, *sides) = random.Random(0), (part.split(",") for part in PHRASES[code])
    space = " " * (code != "zh")
    return [
        ". ".join(rng.choice(things) + space + rng.choice(side) for _ in range(rng.randint(2, 4)))
        for side in sides * (count // 2)
    ]


@pytest.mark.parametrize("code", PHRASES)
def test_a_dictionary_needs_no_flag_and_spells_terms_as_the_corpus_does(code):
    lexicon.build(corpus(code), output="d.csv", report="r.html")
    dictionary = lexicon.Dictionary.load("d.csv")
    for words, polarity in zip(PHRASES[code][1:], ("positive", "negative"), strict=True):
        assert {dictionary[word].polarity for word in words.split(",")} == {polarity}
        found = lexicon.score(words.upper().split(","), dictionary=dictionary)
        assert {score.label for score in found} == {polarity}
    assert dictionary.record["model"]["name"] == "multilingual.onnx"
    assert next(iter(dictionary.record["corpus"]["languages"])) == code


def test_a_mixed_file_gives_one_dictionary_and_its_shares():
    path = write("mixed.txt", "\n".join(texts(360) + corpus("es")))
    said = run("build", path, "-o", "d.csv", "--verbose").stderr
    assert "English 75%, Spanish 25%" in said
    assert "english.onnx and multilingual.onnx" in said
    dictionary = lexicon.Dictionary.load("d.csv")
    assert dictionary["awful"].polarity == dictionary["asqueroso"].polarity == "negative"


@pytest.mark.parametrize("engine", ["native", "onnx"])
@pytest.mark.parametrize("majority", ["The lid is fine. " * 9, "La comida es muy buena. " * 9])
def test_a_text_scores_the_same_in_any_company(engine, majority):
    mixed = ["The lid leaks", "La comida es horrible", "", "房间很脏", "The crème brûlée was burnt"]
    model = pickle.loads(pickle.dumps(lexicon.Model(engine=engine)))
    together = [score.score for score in lexicon.score([*mixed, majority], model=model)][:-1]
    alone = [lexicon.score([text], model=model)[0].score for text in mixed]
    assert together == pytest.approx(alone, abs=0 if engine == "native" else 1e-4)
    english = lexicon.score(mixed, language="en", engine=engine)
    same = [a == pytest.approx(b.score, abs=1e-4) for a, b in zip(together, english, strict=True)]
    assert same == [True, False, True, False, True]


def test_language_settles_it_and_a_model_wins(trained):
    path = write("c.txt", "Super\n")
    assert (
        "German, as given. Read by multilingual"
        in run("score", path, "--language", "de-AT", "--verbose").stderr
    )
    given = run("score", path, "--model", trained(), "--language", "de")
    assert given.stdout == run("score", path, "--model", trained()).stdout
    assert "no packaged model reads --language xx" in refusal("score", path, "--language", "xx")


def test_a_script_that_no_model_reads_gets_no_label():
    with pytest.warns(UserWarning, match="1 documents are in a script"):
        found = lexicon.score(["ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ ᎣᏍᏓ", "Ужасный отель"], model=MODEL)
    assert [(s.label, s.polarity) for s in found] == [(None, None), ("negative", "negative")]


def test_english_never_loads_the_second_model():
    loaded = process("score", write("c.txt", "A sturdy pan\n"), "--verbose").stderr
    assert "Read by english.onnx." in loaded
    model = lexicon.Model()
    lexicon.build(texts(50), model=model)
    assert "_loaded_multilingual" not in vars(model._loaded)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("İYİ", "iyi"),
        ("KIRIK", "kırık"),
        ("جَمِيل", "جمـــيل"),
        ("کتابی", "كتابي"),
        ("צה״ל", 'צה"ל'),
        ("col·lecció", "coŀlecció"),
        ("l’hôtel d'été", "L'HÔTEL D’ÉTÉ"),
    ],
)
def test_spellings_of_one_word_are_one(one, other):
    assert PACKAGED.words(one) == PACKAGED.words(other)
    assert len(PACKAGED.words(one)) == len(one.replace("’", " ").replace("'", " ").split())


def test_unspaced_scripts_are_segmented_inside_english():
    assert PACKAGED.words("the 房间很脏 and อาหารอร่อย") == [
        "the",
        "房间",
        "很",
        "脏",
        "and",
        "อาหาร",
        "อร่อย",
    ]


def test_korean_endings_are_tokens_and_short_words_stay_whole():
    assert PACKAGED.words("배송이 훌륭했습니다 나이") == ["배송", "이", "훌륭", "했습니다", "나이"]


def test_negation_turns_a_word_before_or_after_it():
    with (ROOT / "benchmarks/negation_pairs.tsv").open(encoding="utf-8") as file:
        pairs = list(csv.DictReader(file, delimiter="\t"))
    plain, negated = (
        lexicon.score([p[f] for p in pairs], model=MODEL) for f in ("plain", "negated")
    )
    assert mean(a.label != b.label for a, b in zip(plain, negated, strict=True)) >= 0.85


def test_a_dictionary_negates_backwards():
    words = ["güzel", "harika", "mükemmel", "iyi", "kötü", "berbat", "rezalet", "çirkin"]
    rng = random.Random(0)
    turkish = [
        f"Ürün çok {a}, kargo da {b} değil" for a, b in (rng.sample(words, 2) for _ in range(99))
    ]
    dictionary = lexicon.build(turkish, phrase_words=1, overrides={"şahane": 2})
    assert "değil" in dictionary.record["negators"]["after"]
    assert lexicon.score(["şahane değil"], dictionary=dictionary)[0].label == "negative"


def test_adapt_and_train_start_from_the_multilingual_model():
    unseen = ["Ein wunderbarer Aufenthalt", "Ein grauenhafter Aufenthalt"]
    adapted = lexicon.adapt(corpus("de"), seed_words={"herrlich": 1, "dreckig": -1})
    trained = lexicon.train(corpus("de"), labels=[1, 0] * 60, vectors="multilingual", epochs=8)
    for model in (adapted, trained):
        good, bad = lexicon.score(unseen, model=model)
        assert good.score > bad.score + 1


def test_a_document_scores_alike_whatever_language_came_before(monkeypatch):
    monkeypatch.setattr("lexicon._corpus.input.chunk.CHUNK_CHARACTERS", 300)
    foreign = [
        "Номер был грязный и очень шумный.",
        "Das Zimmer war leider schmutzig.",
        "No gostei.",
    ]
    others = ["An unbrewable, flimsy pot 😡", "房间很干净", "", "Ein shambolic Hotel, the worst"]
    documents = [text for other in others for text in [*foreign * 9, other]]
    write("mixed.txt", "\n".join(documents) + "\n")
    alone = {text: lexicon.score([text])[0].score for text in {*documents}}
    found = lexicon.score("mixed.txt", threads=1)
    assert [each.score for each in found] == [*map(alone.get, documents)]
