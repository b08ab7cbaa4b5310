"""Model-written hotel reviews with known themes, varied enough that none copies another."""

import random

THEMES = {
    "staff": (
        ["staff", "waiter", "manager", "receptionist"],
        ["friendly", "helpful"],
        ["rude", "unhelpful"],
    ),
    "room": (
        ["room", "bed", "bathroom", "pillows"],
        ["spotless", "comfortable"],
        ["filthy", "uncomfortable"],
    ),
    "food": (
        ["breakfast", "coffee", "dinner", "bread"],
        ["delicious", "tasty"],
        ["stale", "disgusting"],
    ),
}
_FRAMES = ["The {0} was {1}", "{1} {0}", "We found the {0} really {1}", "Our {0} seemed {1} to us"]
_WHEN = ["", " on Monday", " that night", " in May", " as usual", " this time", " all week"]


def stays(count, seed=0, complaints=0.4):
    rng, found = random.Random(seed), []
    for number in range(count):
        is_sore, sentences = rng.random() < complaints, []
        for things, good, bad in rng.sample(list(THEMES.values()), rng.randint(2, 3)):
            words = bad if rng.random() < (0.8 if is_sore else 0.15) else good
            sentence = rng.choice(_FRAMES).format(rng.choice(things), rng.choice(words))
            sentences.append(f"{sentence.capitalize()}{rng.choice(_WHEN)} g{seed}x{number}.")
        found.append(" ".join(sentences))
    return found
