"""Model-written reviews in which each complaint's documents are known."""

import random

COMPLAINTS = {
    "big": ["The jacket is too big.", "This jacket was way too large."],
    "small": ["The jacket is too small.", "The jacket was tiny."],
    "dear": ["It is overpriced.", "It costs far too much.", "Too expensive."],
    "rude": ["The staff were rude.", "Such rude staff.", "The staff were unfriendly."],
    "leak": ["The ceiling leaked.", "The ceiling was leaking."],
}
_OTHERS = ["I was disappointed.", "The worst.", "The view was lovely.", "We came on a Monday."]


def complaining(count, chance=lambda number, kind: 0.15, seed=0):
    """Each document's text, and the kinds of its complaints."""
    rng = random.Random(seed)
    for number in range(count):
        kinds = [kind for kind in COMPLAINTS if rng.random() < chance(number, kind)]
        sentences = [rng.choice(COMPLAINTS[kind]) for kind in kinds] + [rng.choice(_OTHERS)]
        rng.shuffle(sentences)
        yield f"Visit v{seed}x{number}. {' '.join(sentences)}", kinds
