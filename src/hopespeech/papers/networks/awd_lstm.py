"""The AWD-LSTM (Merity et al. 2018) and ULMFiT's classifier on it (Howard and Ruder 2018)."""

import torch
from torch import Tensor, nn

LAYERS = 3


def _locked_dropout(steps: Tensor, chance: float, training: bool) -> Tensor:
    """Drop the same features at every step."""
    return steps * nn.functional.dropout(torch.ones_like(steps[:, :1]), chance, training)


class AwdLstm(nn.Module):
    """Three LSTMs with dropout on whole words, on features and on the recurrent weights (DropConnect)."""

    def __init__(self, *, vocabulary: int, width: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, width, _weight=torch.empty(vocabulary, width).uniform_(-0.1, 0.1))
        sizes = [width, *[2 * width] * (LAYERS - 1), width]
        self.layers = nn.ModuleList(nn.LSTM(*sizes[n : n + 2], batch_first=True) for n in range(LAYERS))
        self.token_bias = nn.Parameter(torch.zeros(vocabulary))
        self.dropout = dropout  # multiplies the rates below

    def forward(self, ids: Tensor) -> Tensor:
        """Give the last layer's state at each token."""
        kept = nn.functional.dropout(torch.ones_like(self.embedding.weight[:, :1]), 0.05 * self.dropout, self.training)
        steps = _locked_dropout(self.embedding(ids) * kept[ids], 0.4 * self.dropout, self.training)
        for layer in self.layers:
            if self.training:
                dropped = nn.functional.dropout(layer.get_parameter("weight_hh_l0"), 0.5 * self.dropout)
                steps = torch.func.functional_call(layer, {"weight_hh_l0": dropped}, (steps,))[0]
            else:
                steps = layer(steps)[0]
            steps = _locked_dropout(steps, 0.3 * self.dropout, self.training)
        return steps

    def next_token_loss(self, ids: Tensor) -> Tensor:
        """Predict each next token through the tied embeddings, with the two penalties on activations."""
        states = self(ids)
        loss = nn.functional.cross_entropy(
            (states[:, :-1] @ self.embedding.weight.T + self.token_bias).flatten(0, 1),
            ids[:, 1:].flatten(),
            ignore_index=0,
        )
        total: Tensor = loss + 2 * states.square().mean() + states.diff(dim=1).square().mean()
        return total


class PoolingClassifier(nn.Module):
    """Reads the last state, the maximum and the mean of an AWD-LSTM's states."""

    def __init__(self, body: AwdLstm, classes: int) -> None:
        super().__init__()
        self.body, width = body, 3 * body.embedding.embedding_dim
        self.head = nn.Sequential(
            nn.LayerNorm(width), nn.Dropout(0.4 * body.dropout), nn.Linear(width, 50), nn.ReLU(), nn.Linear(50, classes)
        )

    def forward(self, ids: Tensor) -> Tensor:
        """Give the classes' logits."""
        states, real = self.body(ids), (ids > 0)[..., None]
        last = states[torch.arange(len(ids)), real.sum(1)[:, 0] - 1]
        pooled = [last, states.masked_fill(~real, -torch.inf).amax(1), (states * real).sum(1) / real.sum(1)]
        logits: Tensor = self.head(torch.cat(pooled, 1))
        return logits
