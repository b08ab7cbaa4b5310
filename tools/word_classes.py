"""Each word's class, such as adjective or noun, as a probe on the encoders' vectors tells it.

The probe learns from which English words a masked language model puts into model-written frames.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from recipe import Words
from torch.nn import functional
from transformers import AutoModelForMaskedLM, AutoTokenizer

from lexicon._base.arrays import Floats
from lexicon._model.vectors import WordClass

TEACHER = "google-bert/bert-base-uncased"
_FRAMES = {
    WordClass.ADJECTIVE: (
        "it was very _ .; the place was really _ .; this one is too _ .; it seems rather _ .; "
        "they were extremely _ .; the food is so _ .; how _ it is !; it was absolutely _ .; "
        "the staff are quite _ .; it feels a bit _ .; it did the job very _ .; a very _ thing ."
    ),
    WordClass.NOUN: (
        "i like the _ .; the _ was good .; the _ were good .; they have a lot of _ .; i bought a _ "
        ".; we ordered the _ .; there is a problem with the _ .; we talked about our _ .; "
        "the _ of it is bad .; he works as a _ .; it comes with two _ .; we waited in the _ ."
    ),
    WordClass.VERB: (
        "they _ it yesterday .; it _ after a week .; we will _ it .; it keeps _ .; she always _ it "
        ".; i want to _ .; we have _ there twice .; they are _ us .; it never _ .; i _ that it was"
        " .; it has been _ by them .; we _ for an hour ."
    ),
    WordClass.NAME: (
        "my friend _ said hello .; we flew to _ in may .; it is made by _ inc .; thank you , mr . _"
        " .; they live in _ , near the coast .; her name is _ .; it is on _ street .; i bought it "
        "from _ . com .; they speak _ .; we came on _ morning ."
    ),
}
_LISTED = {
    WordClass.PREPOSITION: (
        "of to in on at for with by from into about as than through between among during before "
        "after since until upon within across along around behind beside near toward towards onto "
        "via per against despite"
    ),
    WordClass.FUNCTION_WORD: (
        "a an the this that these those and or but so because if then though although however "
        "while whether unless yet nor i me my mine myself we us our ours you your yours "
        "yourself he him "
        "his himself she her it its itself they them their themselves who whom whose which what "
        "when where why how there here is are was were be been being am has have had having do "
        "does did doing will would shall should can could may might must i'm it's i've i'd i'll "
        "that's there's here's what's he's she's we're we've we'll we'd they're they've they'll "
        "you're you've you'll you'd it'll let's im ive u ur very really quite also just some any "
        "all one ones each every both either other others another such much many more most few "
        "several own same even still again ever always often usually sometimes now already soon "
        "only rather pretty fairly extremely absolutely totally completely definitely certainly "
        "actually probably maybe perhaps almost especially simply too not no never don't doesn't "
        "didn't isn't wasn't aren't weren't won't wouldn't can't cannot couldn't shouldn't haven't "
        "hasn't hadn't dont didnt doesnt cant wont without nothing none something anything "
        "everything someone anyone everyone else get got gets getting two three four five ten yes "
        "oh etc lot bit"
    ),
}
_TAUGHT_WORDS, _LISTED_WEIGHT, _STEPS = 25_000, 4.0, 120


def _taught(vocabulary: list[str]) -> tuple[list[int], torch.Tensor]:
    """The rows of the words that the teacher knows, and its odds for their classes."""
    subwords, teacher = (
        AutoTokenizer.from_pretrained(TEACHER),
        AutoModelForMaskedLM.from_pretrained(TEACHER),
    )
    known = subwords.get_vocab()
    rows = [i for i, w in enumerate(vocabulary[:_TAUGHT_WORDS]) if w in known and w.isalpha()]
    odds = torch.zeros(len(rows), len(WordClass))
    for kind, frames in _FRAMES.items():
        for frame in frames.split("; "):
            ids = subwords(frame.replace("_", subwords.mask_token), return_tensors="pt")[
                "input_ids"
            ]
            with torch.no_grad():
                chances = teacher(ids).logits[ids == subwords.mask_token_id][0].softmax(dim=0)
            # The root keeps the few favourites of a narrow frame from deciding alone.
            odds[:, kind] += chances[[known[vocabulary[row]] for row in rows]].sqrt()
    odds = (odds / odds.mean(dim=0).clamp(min=1e-9) * torch.tensor([0.8, 1.2, 0.9, 0.7, 0, 0])) ** 3
    return rows, odds / odds.sum(dim=1, keepdim=True)


def word_classes(words: Words, may_be_function_word: NDArray[np.bool_]) -> Floats:
    """[word, class]: chances that add up to one. The encoders make little of a rare word, and of a
    function word too, so only the listed ones and those that `may_be_small` can be the latter."""
    rows, odds = _taught(words.vocabulary)
    targets, weights = (
        torch.zeros(len(words.vocabulary), len(WordClass)),
        torch.zeros(len(words.vocabulary)),
    )
    targets[rows], weights[rows] = odds, 1
    for kind, listed in _LISTED.items():
        found = [row for row in words.rows(listed.split()).tolist() if row > 0]
        targets[found], weights[found] = torch.eye(len(WordClass))[kind], _LISTED_WEIGHT
    inputs, taught = torch.from_numpy(words.inputs), weights.nonzero()[:, 0]
    torch.manual_seed(0)
    probe = torch.nn.Linear(inputs.shape[1], len(WordClass))
    optimiser = torch.optim.AdamW(probe.parameters(), 0.02, weight_decay=0.1)
    for _ in range(_STEPS):
        losses = functional.cross_entropy(probe(inputs[taught]), targets[taught], reduction="none")
        (losses @ weights[taught] / weights.sum()).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        optimiser.zero_grad()
    own = torch.where(weights > 1, 1, weights / 2)[:, None]
    with torch.no_grad():
        logits = probe(inputs)
    logits[torch.from_numpy(~may_be_function_word), WordClass.PREPOSITION :] = -torch.inf
    return np.asarray(own * targets + (1 - own) * logits.softmax(dim=1))
