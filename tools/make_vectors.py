"""Write vectors for `lexicon train --vectors`: each word of a corpus through sentence encoders."""

import argparse
from pathlib import Path

from gensim.models import KeyedVectors
from word_encoding import ENCODERS, encode, main_components

from lexicon._base.progress import Progress
from lexicon._corpus.documents import documents_of
from lexicon._corpus.input.corpus import Corpus
from lexicon._model.tokenizer import Tokenizer
from lexicon._training.examples import read_unlabelled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--encoders", nargs="+", default=ENCODERS, help="hub names or folders")
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--min-count", type=int, default=1)
    arguments = parser.parse_args()

    documents = documents_of(Corpus(arguments.corpus), Progress())
    words = read_unlabelled(documents, Tokenizer(), Progress()).commonest_words(arguments.min_count)
    encoded = encode(words, arguments.encoders)
    rows = main_components(encoded - encoded.mean(axis=0), arguments.size)
    vectors = KeyedVectors(rows.shape[1])
    vectors.add_vectors(words, rows)
    vectors.save_word2vec_format(str(arguments.output), binary=True)


if __name__ == "__main__":
    main()
