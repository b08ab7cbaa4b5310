"""How a network does on documents that it has not trained on."""

from typing import NamedTuple

import numpy as np
import torch

from lexicon._arrays import Floats
from lexicon._errors import LexiconError
from lexicon._model.card import Calibration
from lexicon._training.batches import padded, sorted_batches
from lexicon._training.calibration import calibrate
from lexicon._training.examples import Examples
from lexicon._training.network import Network


class Validation(NamedTuple):
    calibration: Calibration
    loss: float | None = None
    accuracy: float | None = None


def predict(network: Network, examples: Examples) -> Floats:
    device = network.output.weight.device
    logits = np.empty(len(examples), np.float32)
    network.eval()
    with torch.no_grad():
        for batch in sorted_batches(examples.lengths(), 256):
            ids, lengths = padded([examples.documents[i] for i in batch])
            logits[batch] = network(ids.to(device), lengths.to(device)).cpu().numpy()
    return logits


def validate(network: Network, held_out: Examples, prior: float) -> Validation:
    """`prior` is the log-odds of the classes that training saw."""
    if not all(weights.isfinite().all() for weights in network.parameters()):
        raise LexiconError("training diverged; lower `learning_rate`")
    if not held_out:
        return Validation(Calibration(prior=prior))
    logits = predict(network, held_out)
    calibration, loss = calibrate(logits - np.float32(prior), held_out.positive, prior)
    right = (logits * calibration.scale + calibration.offset > 0) == held_out.positive
    return Validation(calibration, round(loss, 5), round(float(right.mean()), 4))
