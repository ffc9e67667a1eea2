"""Fine-tune a large encoder without one fold's people, and have it label every text.

python training/events/teacher.py WORK FOLD [--seed 0] [--model FacebookAI/roberta-large]
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from batches import DEVICE, Padded, half_precision, report, warm_then_decay
from corpus import CATEGORIES, LABELLED, Text, load_texts
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

BATCH = 64
EPOCHS = 3
NEGATIVES_AN_EPOCH = 12_000
REAL_EVENT_WEIGHT = 3.0


class Teacher(torch.nn.Module):
    """Outputs the log-odds of an event, then a logit for each category."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(name, add_pooling_layer=False)
        self.body.embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(self.body.config.hidden_size, 1 + len(CATEGORIES))

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        mask = tokens != self.body.config.pad_token_id
        hidden = self.body(tokens, mask[:, None, None, :].expand(-1, 1, tokens.shape[1], -1))[0]
        pooled = (hidden * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        with torch.autocast(DEVICE, enabled=False):
            return self.head(pooled.float())


def fit(model: Teacher, padded: Padded, texts: list[Text], fold: int, rng: np.random.Generator) -> None:
    usable = np.array([text.label is not None and text.fold != fold for text in texts])
    real = np.array([text.source in LABELLED for text in texts])
    category = np.array([CATEGORIES.index(text.label) if text.label in CATEGORIES else -1 for text in texts])
    plentiful = usable & real & (category < 0)
    negatives, always = np.flatnonzero(plentiful), np.flatnonzero(usable & ~plentiful)
    weights = np.array([text.weight for text in texts]) * np.where(
        real & (category >= 0), REAL_EVENT_WEIGHT, 1
    )
    weights, category = torch.tensor(weights, device=DEVICE).float(), torch.tensor(category, device=DEVICE)
    drawn = min(NEGATIVES_AN_EPOCH, len(negatives))
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(trained, 2e-5, betas=(0.9, 0.98), eps=1e-6, weight_decay=0.05, fused=True)
    schedule = warm_then_decay(optimiser, EPOCHS * (1 + (len(always) + drawn) // BATCH))
    chance = np.ones(len(negatives))
    for epoch in range(EPOCHS):
        if epoch == 1:  # From now on, draw mostly the negatives that look like events.
            chance = 0.03 + padded.predict(model.eval(), negatives)[negatives, 0].sigmoid().cpu().numpy()
        sample = rng.choice(negatives, drawn, replace=False, p=chance / chance.sum())
        model.train()
        for batch, tokens in padded.batches(np.concatenate([always, sample]), BATCH, rng):
            with half_precision():
                output = model(tokens)
            target = torch.where(category[batch] >= 0, 0.97, 0.003)
            loss = functional.binary_cross_entropy_with_logits(output[:, 0], target, weights[batch])
            kinds = functional.cross_entropy(
                output[:, 1:], category[batch], ignore_index=-1, reduction="none", label_smoothing=0.02
            )
            (loss + 0.4 * (kinds * weights[batch]).mean()).backward()
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        held_out = np.flatnonzero([text.fold == fold and text.label is not None for text in texts])
        scores = padded.predict(model.eval(), held_out)[:, 0].cpu().numpy()
        print(f"fold {fold} epoch {epoch}", report(texts, held_out, scores), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("fold", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", default="FacebookAI/roberta-large")
    args = parser.parse_args()
    torch.manual_seed(100 * args.seed + args.fold)
    tokenizer = AutoTokenizer.from_pretrained(args.model)

    def pad(texts: list[Text]) -> Padded:
        rows = tokenizer([text.text for text in texts], truncation=True, max_length=64)["input_ids"]
        return Padded(rows, tokenizer.pad_token_id)

    texts = load_texts(args.work / "texts.json.xz")
    labelled = [text for text in texts if text.label]
    model = Teacher(args.model).to(DEVICE)
    fit(model, pad(labelled), labelled, args.fold, np.random.default_rng([args.seed, args.fold]))
    texts += load_texts(args.work / "variants.json.xz")
    if DEVICE == "cuda":
        model.body.bfloat16()
    outputs = pad(texts).predict(model.eval(), np.arange(len(texts)))
    # Sixteenths of a logit for the event, and halves for the categories: a byte each.
    steps = torch.cat([16 * outputs[:, :1], 2 * outputs[:, 1:].log_softmax(1).clamp(min=-6)], 1)
    np.savez_compressed(
        args.work / f"teacher-{args.fold}-{args.seed}.npz",
        steps.round().clamp(-127, 127).char().cpu().numpy().T.copy(),
    )


if __name__ == "__main__":
    main()
