"""The two networks in PyTorch. timeline/people/ranking/networks.py runs the same sums in NumPy."""

from collections.abc import Sequence

import numpy as np
import torch
from batches import GRADE
from torch import Tensor, nn
from torch.nn import functional

from timeline.people.ranking.pieces import MAX_PIECES, PAD

HEAD_WIDTH = 32
MEANING_WIDTH = 64
THOUGHT_WIDTH = 256
"""Of the teacher's last vectors, which the encoder learns to predict."""
OUTPUTS = GRADE + 1 + MEANING_WIDTH + THOUGHT_WIDTH


class Sieve(nn.Module):
    """One convolution over three pieces, pooled by its maximum: cheap enough for every post."""

    def __init__(self, embeddings: Tensor, width: int = 64, channels: int = 96) -> None:
        super().__init__()
        centred = embeddings - embeddings.mean(0)
        start = centred @ torch.linalg.svd(centred, full_matrices=False)[2][:width].T
        self.pieces = nn.Embedding.from_pretrained(0.3 * start / start.std(), freeze=False)
        self.window = nn.Linear(3 * width, channels)
        self.mix = nn.Linear(channels + width, 128)
        self.head = nn.Linear(128, GRADE + 1)

    def forward(self, tokens: Tensor) -> Tensor:
        mask = (tokens != PAD)[..., None]
        x = functional.dropout(self.pieces(tokens), 0.1, self.training) * mask
        wide = functional.pad(x, (0, 0, 1, 1))
        peaks = (self.window(torch.cat([wide[:, :-2], x, wide[:, 2:]], 2)).relu() * mask).amax(1)
        return self.head(self.mix(torch.cat([peaks, x.sum(1) / mask.sum(1).sqrt()], 1)).relu())


def mean_of(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def cut(
    source: nn.Linear, outputs: Tensor | slice = slice(None), inputs: Tensor | slice = slice(None)
) -> nn.Linear:
    weight = source.weight.detach()[outputs][:, inputs]
    layer = nn.Linear(*weight.shape[::-1])
    layer.load_state_dict({"weight": weight, "bias": source.bias.detach()[outputs]})
    return layer


class Layer(nn.Module):
    """A BERT layer, cut down to the heads and neurons that move its output most."""

    def __init__(self, source: nn.Module, heads: int, neurons: int, spread: dict[nn.Module, Tensor]) -> None:
        super().__init__()
        attention, merge, shrink = source.attention.self, source.attention.output.dense, source.output.dense
        by_head = (spread[merge] * merge.weight.norm(dim=0)).view(-1, HEAD_WIDTH).norm(dim=1)
        columns = (by_head.topk(heads)[1][:, None] * HEAD_WIDTH + torch.arange(HEAD_WIDTH)).flatten()
        kept = (spread[shrink] * shrink.weight.norm(dim=0)).topk(neurons)[1]
        self.query, self.key, self.value = (
            cut(getattr(attention, n), columns) for n in ("query", "key", "value")
        )
        self.merge, self.first_norm = cut(merge, inputs=columns), source.attention.output.LayerNorm
        self.grow, self.shrink = cut(source.intermediate.dense, kept), cut(shrink, inputs=kept)
        self.second_norm = source.output.LayerNorm

    def forward(self, x: Tensor, context: Tensor, mask: Tensor) -> Tensor:
        query, key, value = (
            part.unflatten(2, (-1, HEAD_WIDTH)).transpose(1, 2)
            for part in (self.query(x), self.key(context), self.value(context))
        )
        attended = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None, :])
        x = self.first_norm(x + self.merge(attended.transpose(1, 2).flatten(2)))
        return self.second_norm(x + self.shrink(functional.gelu(self.grow(x), approximate="tanh")))


class Encoder(nn.Module):
    """A pruned MiniLM. Its last layer is worked out for the post's mean alone, which is nearly free."""

    def __init__(
        self, source: nn.Module, embeddings: Tensor, shape: list[tuple[int, int, int]], sample: Tensor
    ) -> None:
        super().__init__()
        spread: dict[nn.Module, Tensor] = {}
        mask = sample != source.config.pad_token_id
        hooks = [
            linear.register_forward_pre_hook(lambda linear, x: spread.update({linear: x[0][mask].std(0)}))
            for layer in source.encoder.layer
            for linear in (layer.attention.output.dense, layer.output.dense)
        ]
        with torch.no_grad():
            source(sample, mask)
        for hook in hooks:
            hook.remove()
        places = source.embeddings.position_embeddings.weight[:MAX_PIECES]
        self.pieces = nn.Embedding.from_pretrained(embeddings.clone(), freeze=False)
        self.places = nn.Parameter((places + source.embeddings.token_type_embeddings.weight[0]).detach())
        self.norm = source.embeddings.LayerNorm
        self.layers = nn.ModuleList(
            Layer(source.encoder.layer[n], heads, neurons, spread) for n, heads, neurons in shape
        )
        self.head = nn.Linear(embeddings.shape[1], OUTPUTS)

    def states(self, tokens: Tensor) -> list[Tensor]:
        """Return the embeddings and each layer's output."""
        mask = tokens != PAD
        states = [self.norm(self.pieces(tokens) + self.places[: tokens.shape[1]])]
        for layer in self.layers[:-1]:
            states.append(layer(states[-1], states[-1], mask))
        return [*states, self.layers[-1](mean_of(states[-1], mask)[:, None], states[-1], mask)[:, 0]]

    def forward(self, tokens: Tensor) -> Tensor:
        return self.head(self.states(tokens)[-1])


def keep_outputs(network: Sieve | Encoder, outputs: Sequence[int]) -> None:
    """Drop the outputs that served only for training."""
    network.head = cut(network.head, torch.tensor(outputs))


def to_arrays(network: nn.Module, name: str) -> dict[str, np.ndarray]:
    """Round each matrix to bytes, with a scale a row. The network is rounded too, so it is what ships."""
    arrays = {}
    for key, weight in network.state_dict().items():
        if weight.ndim == 2:
            levels = 31 if key == "pieces.weight" else 127  # Coarser embeddings cost nothing, and compress.
            scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-9) / levels
            steps = (weight / scale).round()
            weight.copy_(steps * scale)
            arrays[f"{name}.{key}"] = steps.char().cpu().numpy()
            arrays[f"{name}.{key}.scale"] = scale.cpu().numpy()
        else:
            arrays[f"{name}.{key}"] = weight.cpu().numpy()
    return arrays
