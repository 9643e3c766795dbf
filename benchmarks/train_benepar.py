"""Train benepar on trees from write_trees.py, by its own recipe, until its dev score levels off.

At each new best, the output folder gets model.pt, dev.trees and test.trees, parsed from the gold
words with predicted tags. Score those with `spacy propbank score`: the F1 logged here only picks
the model, and counts punctuation. Dev is checked once an epoch, where benepar checks four times.
"""

import argparse
import math
import random
import sys
import time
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

LEARNING_RATE = 5e-5
BATCH_SIZE = 32
WARM_UP_STEPS = 160
PATIENCE = 5
"""Epochs without a new best, after which the learning rate is halved."""
MAX_DECAYS = 3
"""Halvings without a new best, after which training ends."""
SUBBATCH_PIECES = 4000
"""Bounds memory. Gradients are summed over a batch's parts, so it does not change them."""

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
        parser.compute_loss({**parser.pad_encoded(part), **sizes}).backward()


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


def train(options: argparse.Namespace) -> str:
    """Returns the reason for stopping."""
    start = time.monotonic()
    deadline = start + 60 * options.max_minutes
    examples, dev, test = map(read_examples, (options.train, options.dev, options.test))
    gold = count_brackets([example.tree for example in dev])
    parser = make_untrained_parser([example.tree for example in examples], options.encoder)
    parser.to("cuda" if torch.cuda.is_available() else "cpu").train()
    encoded = [parser.encode(example) for example in examples]
    optimizer = torch.optim.Adam(parser.parameters(), betas=(0.9, 0.98), eps=1e-9, fused=True)

    epoch, step, rate, best_f1, best_epoch = 0, 0, LEARNING_RATE, -math.inf, 0
    while True:
        epoch += 1
        for batch in shuffled_batches(encoded):
            step += 1
            optimizer.param_groups[0]["lr"] = rate * min(1.0, step / WARM_UP_STEPS)
            optimizer.zero_grad()
            add_gradients(parser, batch)
            optimizer.step()
            if time.monotonic() > deadline:
                break

        dev_trees = parse(parser, dev)
        found = count_brackets(dev_trees)
        f1 = 200 * (gold & found).total() / (gold.total() + found.total())
        if f1 > best_f1:
            best_f1, best_epoch = f1, epoch
            write_trees(options.output / "dev.trees", dev_trees)
            write_trees(options.output / "test.trees", parse(parser, test))
            model = {"config": parser.config, "state_dict": parser.state_dict()}
            torch.save(model, options.output / "model.pt")
        print(
            f"epoch {epoch}, step {step}, {(time.monotonic() - start) / 60:.1f} minutes, "
            f"rate {rate:.1e}: dev F1 {f1:.2f}, best {best_f1:.2f} at epoch {best_epoch}",
            flush=True,
        )

        n_decays, remainder = divmod(epoch - best_epoch, PATIENCE + 1)
        if n_decays == MAX_DECAYS:
            return "the dev score has levelled off"
        if time.monotonic() > deadline:
            return "the time is up"
        if n_decays and not remainder:
            rate /= 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("train", "dev", "test"):
        parser.add_argument(name, type=Path, help="A .trees file, beside its .spaces file.")
    parser.add_argument("--output", type=Path, required=True, help="A folder.")
    parser.add_argument("--encoder", default=ENCODER, help="A hub name or a folder.")
    parser.add_argument("--max-minutes", type=float, default=math.inf)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    random.seed(options.seed)
    torch.manual_seed(options.seed)
    torch.backends.cuda.matmul.allow_tf32 = True
    print(f"Stopped: {train(options)}.")


if __name__ == "__main__":
    main()
