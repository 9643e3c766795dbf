"""The speed benchmark's cases. Each gives a table's rows, and its docstring is the caption."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from jobs import Figures, Job, run_job

Row = dict[str, str]


class Entrant(NamedTuple):
    title: str
    share: float = 1.0
    """How much of the text it gets. The slow ones would take minutes over all of it."""
    is_peer: bool = False


ENTRANTS = {
    "propbank": Entrant("propbank_parser (trees, roles)"),
    "en_core_web_sm": Entrant("en_core_web_sm (tags, dependencies, entities)"),
    "supar": Entrant("SuPar CRF (trees)", 0.25, is_peer=True),
    "benepar": Entrant("benepar_en3's architecture (trees)", 0.1, is_peer=True),
    "bert": Entrant("BERT-base once a verb (roles)", 0.05, is_peer=True),
}
PIPELINES = [system for system, entrant in ENTRANTS.items() if not entrant.is_peer]


@dataclass(frozen=True)
class Bench:
    base: Job
    peer_python: str | None

    @property
    def systems(self) -> list[str]:
        return list(ENTRANTS) if self.peer_python else PIPELINES

    def measure(self, probe: str, share: float = 1.0, **settings: Any) -> Figures:
        """On a share of the usual number of words. Cases that ask the same share one run."""
        n_words = round(share * self.base.n_words)
        job = replace(self.base, probe=probe, n_words=n_words, **settings)
        return run_job(job, self.peer_python if ENTRANTS[job.system].is_peer else sys.executable)


def pipe(bench: Bench) -> Iterator[Row]:
    """Many paragraphs, in words a second"""
    for system in bench.systems:
        title, share, _ = ENTRANTS[system]
        one, two = (
            bench.measure("parsing.short_texts", share, system=system, n_cores=n_cores)
            for n_cores in (1, 2)
        )
        yield {
            "System": title,
            "Words": f"{one['words']:,}",
            "One core": f"{_rate(one):,.0f}",
            "Two cores": f"{_rate(two):,.0f}",
            "Gain": f"{_rate(two) / _rate(one):.2f}",
            "Peak MB": f"{max(one['megabytes'], two['megabytes']):,.0f}",
        }


def shares(bench: Bench) -> Iterator[Row]:
    """Where the time of `nlp.pipe` goes, on one core"""
    ours, theirs = (
        bench.measure("component.shares"),
        bench.measure("parsing.short_texts", system="en_core_web_sm"),
    )
    for part in ("Encoder's products", "Rest of the encoder", "Linker's products", "All else"):
        yield {
            "Part": part,
            "Microseconds a word": f"{1e6 * ours[part] / ours['words']:,.0f}",
            "Share of en_core_web_sm's time": f"{ours[part] / theirs['seconds']:.0%}",
        }


def threads(bench: Bench) -> Iterator[Row]:
    """Two threads in one process, and two processes at once"""
    together = bench.measure("parsing.short_texts", 1.5, n_cores=2)
    with ThreadPoolExecutor(2) as pool:
        apart = list(
            pool.map(
                lambda core: bench.measure("parsing.short_texts", 1.5, first_core=core), (0, 1)
            )
        )
    yield {"Threads": f"{_rate(together):,.0f}", "Processes": f"{sum(map(_rate, apart)):,.0f}"}


def long_doc(bench: Bench) -> Iterator[Row]:
    """One long Doc, on one core"""
    for system in PIPELINES:
        figures = bench.measure("parsing.long_text", 0.5, system=system)
        yield {"System": ENTRANTS[system].title, **_speed(figures)}


def scaling(bench: Bench) -> Iterator[Row]:
    """Ten times the text, on one core"""
    for title, probe in (("Many Docs", "parsing.short_texts"), ("One Doc", "parsing.long_text")):
        small, large = (bench.measure(probe, share) for share in (0.5, 5))
        ratio = 10 * _rate(small) / _rate(large)
        yield {"As": title, **_speed(large), "Time against a tenth": f"{ratio:.1f}"}


def latency(bench: Bench) -> Iterator[Row]:
    """One 20-word sentence a call, on one core"""
    for system in bench.systems:
        figures = bench.measure("parsing.single_sentences", 0.02, system=system)
        yield {
            "System": ENTRANTS[system].title,
            "Calls": f"{figures['calls']:,}",
            "Median ms": f"{1000 * figures['seconds']:.1f}",
        }


def settings(bench: Bench) -> Iterator[Row]:
    """The component's settings, over many paragraphs on one core"""
    choices = {"Default": {}, "int8 = false": {"int8": False}, "beam_width = 8": {"beam_width": 8}}
    for title, choice in choices.items():
        yield {"Setting": title, **_speed(bench.measure("parsing.short_texts", 0.5, **choice))}


def start_up(bench: Bench) -> Iterator[Row]:
    """From making the pipeline to the first result, after a first use on the machine"""
    bench.measure("parsing.short_texts", 0.5)  # the first use, unless another case has been
    for system in PIPELINES:
        figures = bench.measure("parsing.start_up", system=system)
        yield {
            "System": ENTRANTS[system].title,
            "Seconds": f"{figures['seconds']:.2f}",
            "Peak MB": f"{figures['megabytes']:,.0f}",
        }


def agreement(bench: Bench) -> Iterator[Row]:
    """Sentences whose tree or frames differ between batch sizes 1 and 256"""
    figures = bench.measure("component.batch_agreement", 2)
    yield {"Sentences": f"{figures['sentences']:,}", "Different": f"{figures['different']:,}"}


def training(bench: Bench) -> Iterator[Row]:
    """Training after the first pass, on one core"""
    yield {"Config": "default.cfg", **_speed(bench.measure("training.second_pass", 0.5))}


def parse(bench: Bench) -> Iterator[Row]:
    """`spacy propbank parse` to JSON Lines, start-up apart, with a process a core"""
    for n_cores in (1, 2):
        command = bench.measure("commands.parse", 5, n_cores=n_cores)
        library = bench.measure("parsing.short_texts", 5, n_cores=n_cores)
        yield {
            "Cores": str(n_cores),
            "Words": f"{command['words']:,}",
            "Words a second": f"{_rate(command):,.0f}",
            "Share of nlp.pipe's": f"{_rate(command) / _rate(library):.0%}",
        }


def commands(bench: Bench) -> Iterator[Row]:
    """The commands that read gold annotation, start-up apart, on one core"""
    for name, share in (("convert", 2), ("score", 2), ("evaluate", 0.5)):
        yield {"Command": name, **_speed(bench.measure(f"commands.{name}", share))}


def exports(bench: Bench) -> Iterator[Row]:
    """Exports of parsed Docs, on one core"""
    figures = bench.measure("component.exports", 0.5)
    for name in ("to_allennlp", "to_json", "to_rows"):
        yield {"Export": name, "Words a second": f"{figures['words'] / figures[name]:,.0f}"}


CASES: dict[str, Callable[[Bench], Iterator[Row]]] = {
    case.__name__.replace("_", "-"): case
    for case in (
        pipe,
        shares,
        threads,
        long_doc,
        scaling,
        latency,
        settings,
        start_up,
        agreement,
        training,
        parse,
        commands,
        exports,
    )
}


def _rate(figures: Figures) -> float:
    return figures["words"] / figures["seconds"]


def _speed(figures: Figures) -> Row:
    return {
        "Words": f"{figures['words']:,}",
        "Words a second": f"{_rate(figures):,.0f}",
        "Peak MB": f"{figures['megabytes']:,.0f}",
    }
