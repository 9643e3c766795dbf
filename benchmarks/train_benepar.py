"""Train benepar on trees from write_trees.py, or go on with a run that was stopped.

At the end the output folder gets dev.trees and test.trees, parsed from the gold words with
predicted tags. Score those with `spacy propbank score`: the F1 logged here counts punctuation.
"""

import argparse
import math
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from benepar import subbatching
from benepar.decode_chart import ChartDecoder, get_labeled_spans
from benepar.parse_chart import ChartParser
from benepar.ptb_unescape import ptb_unescape
from nltk import Tree

from benepar_model import ENCODER, Example, make_parser
from margin_loss import MarginLoss

BATCH_SIZE = 32
WARM_UP_STEPS = 160
SUBBATCH_PIECES = 400
"""Bounds the padding. Gradients are summed over a batch's parts, so it does not change them."""
HAS_BFLOAT16 = torch.cuda.is_available() or torch.cpu._is_avx512_bf16_supported()

Encoded = dict[str, Any]


def read_examples(path: Path) -> list[Example]:
    trees = map(Tree.fromstring, path.read_text("utf-8").splitlines())
    spaces = path.with_suffix(".spaces").read_text("utf-8").splitlines()
    return [
        Example(ptb_unescape(tree.leaves()), [digit == "1" for digit in digits], tree)
        for tree, digits in zip(trees, spaces, strict=True)
    ]


def make_untrained_parser(trees: Sequence[Tree], encoder: str) -> ChartParser:
    tags = ["UNK", *sorted({tag for tree in trees for _, tag in tree.pos()})]
    force_root = ChartDecoder.infer_force_root_constituent(trees)
    parser = make_parser(
        {tag: index for index, tag in enumerate(tags)},
        ChartDecoder.build_vocab(trees),
        encoder=encoder,
        force_root=force_root,
    )
    parser.criterion = MarginLoss(force_root=force_root)
    return parser


def shuffled_batches(encoded: Sequence[Encoded]) -> Iterator[list[Encoded]]:
    shuffled = random.sample(encoded, len(encoded))
    for start in range(0, len(shuffled), BATCH_SIZE):
        yield shuffled[start : start + BATCH_SIZE]


def add_gradients(parser: ChartParser, batch: Sequence[Encoded]) -> None:
    sizes = {
        "batch_size": len(batch),
        "batch_num_tokens": sum(len(each["span_labels"]) for each in batch),
    }
    n_pieces = [len(each["input_ids"]) for each in batch]
    for _, part in subbatching.split(batch, costs=n_pieces, max_cost=SUBBATCH_PIECES):
        with torch.autocast(parser.device.type, torch.bfloat16, enabled=HAS_BFLOAT16):
            loss = parser.compute_loss({**parser.pad_encoded(part), **sizes})
        loss.backward()


def parse(parser: ChartParser, examples: Sequence[Example]) -> list[Tree]:
    """Trees over the gold file's spelling of the words."""
    bare = [Example(example.words, example.space_after) for example in examples]
    trees = parser.parse(bare, subbatch_max_tokens=SUBBATCH_PIECES)
    for tree, example in zip(trees, examples, strict=True):
        for position, word in zip(tree.treepositions("leaves"), example.tree.leaves(), strict=True):
            tree[position] = word
    return trees


def count_brackets(trees: Sequence[Tree]) -> Counter[tuple[int, int, int, str]]:
    return Counter(
        (number, first, last, label)
        for number, tree in enumerate(trees)
        for first, last, chain in get_labeled_spans(tree)
        for label in chain.split("::")
        if label
    )


def write_trees(path: Path, trees: Sequence[Tree]) -> None:
    path.write_text("".join(f"{tree.pformat(sys.maxsize)}\n" for tree in trees), "utf-8")


def train(options: argparse.Namespace) -> None:
    examples, dev, test = map(read_examples, (options.train, options.dev, options.test))
    gold = count_brackets([example.tree for example in dev])
    parser = make_untrained_parser([example.tree for example in examples], options.encoder)
    parser.to("cuda" if torch.cuda.is_available() else "cpu").train()
    encoded = [parser.encode(example) for example in examples]
    optimizer = torch.optim.Adam(parser.parameters(), betas=(0.9, 0.98), eps=1e-9, fused=True)
    checkpoint, n_done = options.output / "checkpoint.pt", 0
    if checkpoint.exists():
        n_done, weights, moments = torch.load(checkpoint)
        parser.load_state_dict(weights)
        optimizer.load_state_dict(moments)

    n_batches = math.ceil(len(encoded) / BATCH_SIZE)
    for epoch in range(n_done, options.epochs):
        random.seed(options.seed + epoch)
        for step, batch in enumerate(shuffled_batches(encoded), epoch * n_batches):
            share = min((step + 1) / WARM_UP_STEPS, 1 - step / (options.epochs * n_batches))
            optimizer.param_groups[0]["lr"] = options.rate * share
            optimizer.zero_grad()
            add_gradients(parser, batch)
            optimizer.step()
        unfinished = checkpoint.with_suffix(".part")
        torch.save((epoch + 1, parser.state_dict(), optimizer.state_dict()), unfinished)
        unfinished.replace(checkpoint)
        found = count_brackets(parse(parser, dev))
        f1 = 200 * (gold & found).total() / (gold.total() + found.total())
        print(f"epoch {epoch + 1}: dev F1 {f1:.2f}", flush=True)
    write_trees(options.output / "dev.trees", parse(parser, dev))
    write_trees(options.output / "test.trees", parse(parser, test))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("train", "dev", "test"):
        parser.add_argument(name, type=Path, help="A .trees file, beside its .spaces file.")
    parser.add_argument("--output", type=Path, required=True, help="A folder.")
    parser.add_argument("--encoder", default=ENCODER, help="A hub name or a folder.")
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--rate", type=float, default=3e-4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(options.seed)
    train(options)


if __name__ == "__main__":
    main()
