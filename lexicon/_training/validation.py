"""How a network does on documents that it has not trained on."""

from typing import NamedTuple

import numpy as np
import torch

from lexicon._base.arrays import Floats
from lexicon._base.errors import LexiconError
from lexicon._base.significance import auc
from lexicon._model.card import Calibration
from lexicon._model.neutrality import Neutrality
from lexicon._training.batches import padded, sorted_batches
from lexicon._training.calibration import calibrate
from lexicon._training.examples import Examples
from lexicon._training.networks.network import Network
from lexicon._training.networks.scoped import ScopedCam2


class Validation(NamedTuple):
    calibration: Calibration
    loss: float | None = None
    accuracy: float | None = None
    neutrality: Neutrality | None = None
    auc: float | None = None


def predict(network: Network, examples: Examples) -> tuple[Floats, Floats | None]:
    """The logits, and a scoped network's opinions."""
    device, is_scoped = network.output.weight.device, isinstance(network, ScopedCam2)
    found = np.empty((1 + is_scoped, len(examples)), np.float32)
    network.eval()
    with torch.no_grad():
        for batch in sorted_batches(examples.lengths(), 256):
            given = [x.to(device) for x in padded([examples.documents[i] for i in batch])]
            scoped = network.outputs(*given)[:2] if isinstance(network, ScopedCam2) else None
            found[:, batch] = torch.stack(scoped or [network(*given)]).cpu().numpy()
    return found[0], found[1] if is_scoped else None


def validate(network: Network, held_out: Examples, prior: float) -> Validation:
    """`prior` is the log-odds of the classes that training saw."""
    if not all(weights.isfinite().all() for weights in network.parameters()):
        raise LexiconError("training diverged; lower `learning_rate`")
    if not held_out:
        return Validation(Calibration(prior=prior))
    (logits, opinions), polar = predict(network, held_out), ~held_out.neutral
    positive = held_out.positive[polar]
    calibration, loss = calibrate(logits[polar] - np.float32(prior), positive, prior)
    logits = logits * calibration.scale + calibration.offset
    accuracy = float(np.mean((logits[polar] > 0) == positive))
    neutrality = None if polar.all() else Neutrality().fitted(logits, opinions, ~polar)
    return Validation(
        calibration, round(loss, 5), round(accuracy, 4), neutrality, auc(logits[polar], positive)
    )
