"""Fine-tune a large encoder, from which the small networks learn. It never sees the labelled people's labels.

python training/events/teacher.py WORK begin       learn from feeds, public figures and Congress
python training/events/teacher.py WORK finish      go on with the single posts of private people
python training/events/teacher.py WORK read K      read half K (0 or 1) of the texts
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from batches import GRADE, Padded, descend, half_precision, judgement_loss, report, targets_of
from corpus import NEVER_SEEN, Text, load_texts
from networks import mean_of
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer
from words import MINILM

TEACHER = "sentence-transformers/all-mpnet-base-v2"
FROZEN_LAYERS = 3
BATCH = 32
LESSONS = {
    "begin": (7e-5, {"feed": 1.0, "invented public": 1.0, "congress": 0.4, "invented": 0.2}),
    "finish": (
        5e-5,
        {"feed": 0.15, "invented public": 0.5, "congress": 0.05, "invented": 0.85, "template": 0.3},
    ),
}
"""The learning rate, and the share of each source's texts."""


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(TEACHER)
        self.head = nn.Linear(self.body.config.hidden_size, GRADE + 1)
        encoder = self.body.encoder
        for part in (self.body.embeddings, encoder.relative_attention_bias, encoder.layer[:FROZEN_LAYERS]):
            part.requires_grad_(False)
        self.eval()

    def forward(self, tokens: Tensor) -> Tensor:
        """Return the judgement, then the mean states of a middle layer and of the last."""
        mask = tokens != self.body.config.pad_token_id
        states = self.body(tokens, mask, output_hidden_states=True).hidden_states
        middle, last = (functional.layer_norm(mean_of(states[n], mask), states[n].shape[2:]) for n in (9, 12))
        return torch.cat([self.head(last), middle, last], 1)


def tokenise(texts: list[Text], model: str = TEACHER) -> Padded:
    tokenizer = AutoTokenizer.from_pretrained(model)
    tokens = tokenizer([text.text for text in texts], truncation=True, max_length=52)["input_ids"]
    return Padded(tokens, tokenizer.pad_token_id)


def learn(teacher: Teacher, texts: list[Text], rate: float, shares: dict[str, float]) -> None:
    rng, padded, (targets, kinds) = np.random.default_rng(0), tokenise(texts), targets_of(texts)
    # Plain chatter is soon learnt.
    share = [shares.get(t.source, 0) * (t.fold < 0) * (1 if t.grade else 0.6) for t in texts]
    rows = np.flatnonzero(rng.random(len(texts)) < share)

    def losses() -> Iterator[Tensor]:
        for batch, tokens in padded.batches(rows, BATCH, rng):
            with half_precision():
                outputs = teacher(tokens).float()
            yield judgement_loss(outputs, targets[batch], kinds[batch])

    descend(teacher, losses(), len(rows) // BATCH + 1, rate)
    unseen = np.flatnonzero([text.fold == NEVER_SEEN for text in texts])
    print(report(texts, unseen, padded.predict(teacher, unseen)[:, 0]))


def read(teacher: Teacher, texts: list[Text]) -> dict[str, np.ndarray]:
    """Return the teacher's outputs, and MiniLM's vectors, which keep more of what a post is about."""
    minilm, rows = AutoModel.from_pretrained(MINILM).eval().bfloat16(), np.arange(len(texts))

    def meaning(tokens: Tensor) -> Tensor:
        mask = tokens != minilm.config.pad_token_id
        return mean_of(minilm(tokens, mask).last_hidden_state, mask)

    return {
        "outputs": tokenise(texts).predict(teacher.bfloat16(), rows).astype(np.float16),
        "meaning": tokenise(texts, MINILM).predict(meaning, rows).astype(np.float16),
    }


def main(work: Path, step: str, half: str = "0") -> None:
    torch.manual_seed(0)
    texts, teacher = load_texts(work / "texts.json.xz"), Teacher()
    if step != "begin":
        teacher.load_state_dict(torch.load(work / "teacher.pt"))
    if step == "read":
        # Most of the legislators' posts are routine, and long: those with no grade are not worth the time.
        rows = np.flatnonzero(
            [t.fold != NEVER_SEEN and (t.source != "legislators" or t.grade > 0) for t in texts]
        )
        rows = rows[int(half) :: 2]
        np.savez(work / f"teacher-{half}.npz", rows=rows, **read(teacher, [texts[row] for row in rows]))
    else:
        learn(teacher, texts, *LESSONS[step])
        torch.save(teacher.state_dict(), work / "teacher.pt")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
