from torch import Tensor

from lexicon._training.networks.cam2 import Cam2
from lexicon._training.networks.dcnn import Dcnn
from lexicon._training.networks.embedding import Embedding
from lexicon._training.networks.scoped import ScopedCam2
from lexicon._training.networks.settings import Settings

Network = Cam2 | ScopedCam2 | Dcnn


def make_network(channels: list[Tensor], settings: Settings) -> Network:
    embedding = Embedding(channels)
    if settings.trainable_words is not None:
        embedding.trainable_words = settings.trainable_words
    elif settings.variant == "static":
        embedding.requires_grad_(False)
    if settings.variant == "2ch":
        embedding.channels[0].requires_grad_(False)
    if settings.scoped:
        return ScopedCam2(embedding, settings.filters[0], settings.dropout)
    return (Dcnn if settings.architecture == "dcnn" else Cam2)(embedding, settings)
