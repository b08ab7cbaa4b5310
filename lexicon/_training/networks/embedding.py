import torch
from torch import Tensor, nn
from torch.nn import functional


class Embedding(nn.Module):
    """Word vectors in channels that stand side by side, each frozen or trained."""

    def __init__(self, channels: list[Tensor]) -> None:
        super().__init__()
        self.channels = nn.ParameterList(channels)
        self.trainable_words = len(channels[0])
        self.size = sum(channel.shape[1] for channel in channels)

    def forward(self, ids: Tensor) -> Tensor:
        # Sparse gradients: a batch touches few words, and dense updates would dominate its time.
        parts = [functional.embedding(ids, channel, sparse=True) for channel in self.channels]
        vectors = torch.cat(parts, dim=-1)
        learns = (ids > 0) & (ids <= self.trainable_words)
        return torch.where(learns.unsqueeze(-1), vectors, vectors.detach())

    def matrix(self) -> Tensor:
        return torch.cat(list(self.channels), dim=1).detach()

    def load_matrix(self, matrix: Tensor) -> None:
        parts = torch.split(matrix, [channel.shape[1] for channel in self.channels], dim=1)
        for channel, part in zip(self.channels, parts, strict=True):
            channel.detach().copy_(part)


def within(lengths: Tensor, width: int) -> Tensor:
    """A [documents, width] mask of the positions before each length."""
    return torch.arange(width, device=lengths.device) < lengths.unsqueeze(1)
