"""Train the model of sentence bounds, spacy_propbank/model/bounds.json.gz.

Words' habits are counted in plain text, and the weights are fitted to the training parts of EWT,
MASC and CRAFT. It takes a few minutes, and always gives the same file.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np
import spacy

from spacy_propbank.annotation.words import plain_form
from spacy_propbank.corpora.paragraphs import Paragraph, read_craft, read_ewt, read_masc
from spacy_propbank.pipeline.words import read_words
from spacy_propbank.text.layout import leading_marker
from spacy_propbank.text.model import PACKAGED_BOUNDS, BoundsModel
from spacy_propbank.text.stops import describe, find_stops

MIN_WORD_COUNT = 10
MIN_ENDINGS = 6
MIN_OPENINGS = 150
MIN_FEATURE_COUNT = 7
N_COPIES = 3
PENALTY = 4.0
N_STEPS = 300

_INSIDE = re.compile(r"(?<=[a-z,] )[A-Za-z]+\b(?![-'@])")
_OPENING = re.compile(r"(?<=[a-z]{4}[.?!] )\"?([A-Z][a-z]*)\b")
_CLOSING = re.compile(r" ([A-Za-z]+)\.\"? \"?(?:The|This|It|In|He|She|We|They|I|But|And|A)\b")
_STEM = re.compile(
    r"(?<=[ (])((?:[A-Za-z]{1,2}\.)*[A-Za-z]{1,7})(?:\.(?= ?(,)| ([A-Za-z]+|\d))|(?=[ ,]))"
)
_BEFORE_SPEAKER = re.compile(r',["\'] ([a-z]+) (?:the|[A-Z])')
_AFTER_SPEAKER = re.compile(r',["\'] (?:he|she|I|(?:[A-Z][a-z]+\.? )?[A-Z][a-z]+) ([a-z]+)[., ]')
_LEAD_INS = ", e.g. |, i.e. |, cf. |, viz. | vs. "
_OFFICES = "U.S. Sen. |U.S. Rep. |N.Y. Gov. |Lt. Gen. "

Example = tuple[list[str], bool]


def read_texts(folder: Path) -> Iterator[str]:
    """Every text file on one line. Markup does little harm, so none is removed."""
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".txt", ".md", ".rst", ".html", ".csv", ".json", ".jsonl"):
            text = path.read_text("utf-8", "replace").replace("\\n", " ").replace('\\"', '"')
            yield " ".join(re.sub(r"[^\0-~]", lambda match: plain_form(match[0]), text).split())


def count_habits(texts: Iterable[str]) -> BoundsModel:
    inside, opening, closing, before, after = (Counter[str]() for _ in range(5))
    stems = Counter[tuple[str, str, str]]()
    for text in texts:
        inside.update(_INSIDE.findall(text))
        opening.update(_OPENING.findall(text))
        closing.update(map(str.lower, _CLOSING.findall(text)))
        stems.update(_STEM.findall(text))
        before.update(_BEFORE_SPEAKER.findall(text))
        after.update(_AFTER_SPEAKER.findall(text))
    cases = {}
    for word in {word.lower() for word in (*inside, *opening)}:
        title = word.capitalize()
        lower, upper, first = inside[word], inside[title], opening[title]
        if lower + upper + first >= MIN_WORD_COUNT:
            case = "l" if lower > 3 * upper else "n" if upper > 5 * lower else "m"
            share = first / (lower + upper + first)
            habit = sum(share > limit for limit in (0.004, 0.03, 0.15))
            if case == "l" and first >= MIN_OPENINGS:
                habit = max(habit, 2)  # "That" starts many, though few of its uses do
            cases[word] = f"{case}{habit}{'f' if closing[word] >= MIN_ENDINGS else 'r'}"
    model = BoundsModel(cases, {}, {}, {})

    sequels = defaultdict[str, Counter[str]](Counter)
    for (stem, comma, word), count in stems.items():
        if not word[:1].isupper():
            sequel = "0" if word.isdigit() else "a" if word or comma else ""
        else:
            sequel = "start" if model.is_common(word) else "name"
        sequels[stem][sequel] += count
    for stem, counts in sequels.items():
        n_stops = counts.total() - counts.pop("", 0)
        is_mostly_stopped = n_stops > 0.6 * (n_stops + stems[stem, "", ""])
        if (
            len(stem) > 1
            and n_stops >= 4
            and counts["start"] < (0.45 if is_mostly_stopped else 0.25) * n_stops
        ):
            sequel = max(("0", "a", "name"), key=counts.__getitem__)
            if is_mostly_stopped or sequel != "name":
                is_last = counts["start"] > 0.1 * n_stops
                model.abbreviations[stem] = sequel + "." * is_mostly_stopped + "$" * is_last
    for place, counts in (("before", before), ("after", after)):
        for word, count in counts.items():
            if count >= 3 and count > 0.003 * inside[word] and not word.endswith("ly"):
                model.speech_verbs[word] = place
    return model


def roughen(paragraph: Paragraph, model: BoundsModel, random: Random) -> Paragraph:
    """Make up the cases that treebanks have too few of, and change no bound."""

    def shorten(word: str) -> str:
        if random.random() < 0.3:
            word = word[0] + re.sub("[aeiou]", "", word[1:])
        return word[: random.randint(2, min(6, max(len(word) - 1, 2)))]

    def abbreviate(match: re.Match[str]) -> str:
        word = shorten(match[0])
        return match[0] if len(word) > 2 and model.cases.get(word, "").endswith("f") else word + "."

    def one_of(choices: str) -> Callable[[re.Match[str]], str]:
        return lambda match: match.expand(random.choice(choices.split("|")))

    def add_title(match: re.Match[str]) -> str:
        """Make a pronoun into a title and a name, both out of the paragraph's own words."""
        words = re.findall(r"\b[a-z]{4,}\b", "".join(paragraph))
        names = [word for word in words if model.cases.get(word, "l3")[1] in "01"]
        if not names:
            return match[0]
        title = shorten(random.choice(names))[:4].rstrip("aeiou")
        if len(title) < 2 or title in model.cases:
            return match[0]
        return f"{title}. {random.choice(names)}".title()

    def is_careless(previous: str) -> bool:
        """Whether to drop the capital after this sentence, which has to end in a plain word."""
        last = re.search(r" ([a-z]+)[.?] $", previous)
        return last is not None and last[1] not in model.abbreviations and random.random() < 0.06

    edits = [
        # Abbreviations that no list has: before a small word, after or before a number, and
        # before a name.
        (0.02, r"(?<= )[A-Za-z][a-z]{4,}(?= [a-z])", abbreviate),
        (0.3, r"(?<=\d )[a-z]{4,}(?= [a-z])", lambda m: m[0][: random.randint(2, 3)] + "."),
        (0.4, r"(?<= )[A-Za-z][a-z]{4,}(?= [\d$])", abbreviate),
        (0.04, r"(?<= )[A-Z][a-z]{4,}(?= [A-Z])", abbreviate),
        (0.03, r"(?<=[a-z,] )[A-Z][a-z]+(?= [A-Z][a-z])", one_of(r"\g<0> B.|\g<0> I.|\g<0> K.")),
        (0.02, r"(?<=the | to | of )(?=[A-Z][a-z])", one_of("U.S. |U.K. |U.N. |N.Y. ")),
        (0.15, r"\b(?:[Hh]e|[Ss]he|him)(?= [a-z])", add_title),
        # Known ones before a title or a bracket.
        (0.02, r"(?<=[a-z,] )(?=[A-Z][a-z]+ [A-Z][a-z])", one_of(_OFFICES)),
        (0.05, r"(?<=[a-z])(?= \(\"?[A-Za-z])", one_of(", Inc.| LTD.|, M.D.| p.m.|, Jr.")),
        # Known ones at a sentence's end, and those that never stand there.
        (0.03, r"(?<= )[a-z]+\.(?= $)", one_of("U.S.|U.K.|Inc.|Co.|Ltd.|St.|Jr.|p.m.|etc.|al.")),
        (0.02, r"(?<=[a-z]), (?=[a-z])([a-z])", lambda m: one_of(_LEAD_INS)(m) + m[1].upper()),
        # Other stops.
        (0.4, r',(?=" [A-Za-z])', one_of("?|!")),
        (0.01, r"^(?!I\b)[A-Z]", lambda m: one_of("Oh! |Ah! |Alas! |Why? ")(m) + m[0].lower()),
        (0.02, r"(?<=[a-z])\.(?= $)", one_of("...")),
        # No space after a sentence.
        (0.03, r"(?<=[a-z\d]{3}[.?!]) $", one_of("")),
    ]
    for rate, pattern, edit in edits:

        def at_times(match: re.Match[str], rate: float = rate, edit: Callable = edit) -> str:
            return edit(match) if random.random() < rate else match[0]

        paragraph = [re.sub(pattern, at_times, text) for text in paragraph]
    return [
        text[:1].lower() + text[1:] if is_careless(previous) else text
        for previous, text in zip(["", *paragraph], paragraph, strict=False)
    ]


def make_examples(paragraphs: Iterable[Paragraph], model: BoundsModel) -> Iterator[Example]:
    nlp = spacy.blank("en")
    for paragraph in paragraphs:
        passage, _ = read_words(nlp.make_doc("".join(paragraph)))
        starts = np.searchsorted(passage.offsets, [0, *accumulate(map(len, paragraph))])
        for stop in find_stops(passage):
            number = np.searchsorted(starts, stop.mark, side="right")
            body = leading_marker(passage, starts[number - 1], len(passage.words)).stop
            if stop.mark >= body:
                yield describe(passage, body, stop, model), starts[number] <= stop.following


def fit(examples: list[Example]) -> dict[str, float]:
    """Logistic regression with a squared penalty, by Adam on the whole set."""
    counts = Counter(name for features, _ in examples for name in features)
    names = sorted(name for name, count in counts.items() if count >= MIN_FEATURE_COUNT)
    numbers = {name: number for number, name in enumerate(names)}
    pairs = [
        (row, numbers[n]) for row, (own, _) in enumerate(examples) for n in own if n in numbers
    ]
    rows, columns = np.array(pairs).T.copy()
    labels = np.array([label for _, label in examples])
    weights, mean, square = np.zeros((3, len(names)))
    for step in range(N_STEPS):
        errors = 0.5 + 0.5 * np.tanh(np.bincount(rows, weights[columns]) / 2) - labels
        gradient = np.bincount(columns, errors[rows]) + PENALTY * weights
        mean += 0.1 * (gradient - mean)
        square += 0.05 * (gradient**2 - square)
        weights -= 0.1 * (1 - step / N_STEPS) * mean / (np.sqrt(square) + 1e-3)
    rounded = zip(names, weights.round(2).tolist(), strict=True)
    return {name: weight for name, weight in rounded if abs(weight) > 0.02}


def train(gold: list[Paragraph], model: BoundsModel) -> BoundsModel:
    random = Random(0)
    copies = gold * N_COPIES  # each is roughened anew, so that chance decides less
    rough = (roughen(each, model, random) if random.random() < 0.5 else each for each in copies)
    return model._replace(weights=fit(list(make_examples(rough, model))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path, help="holds EWT, MASC and a copy of CRAFT")
    parser.add_argument("text", type=Path, help="a folder of plain text, in many genres")
    parser.add_argument("-o", "--output", type=Path, default=PACKAGED_BOUNDS)
    args = parser.parse_args()
    gold = [
        each for read in (read_ewt, read_masc, read_craft) for each in read(args.assets, "train")
    ]
    args.output.write_bytes(train(gold, count_habits(read_texts(args.text))).to_bytes())


if __name__ == "__main__":
    main()
