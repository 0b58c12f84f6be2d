"""What a run found, and how that is written out."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import NamedTuple

BEGIN, END = "<!-- bench: begin -->", "<!-- bench: end -->"
TICKS, FRAMES, PYTHON = "A tick of many things", "A frame", "A game's own Python"
ONCE, BROWSER, SIZES = "Routes, loading and starting", "In a browser", "Sizes"
MANUAL = (TICKS, FRAMES, PYTHON, ONCE, BROWSER, SIZES)
"""The tables of docs/performance.md."""
Samples = Sequence[float]
"""Several timings of one thing."""


class Ratio(NamedTuple):
    low: float
    middle: float
    high: float

    @classmethod
    def of(cls, top: Samples, bottom: Samples) -> "Ratio":
        """Its spread sets each side's slowest timing against the other's fastest."""
        return cls(min(top) / max(bottom), median(top) / median(bottom), max(top) / min(bottom))

    def __str__(self) -> str:
        if self.low == self.high:
            return times(self.middle)
        return f"{times(self.middle)} ({figure(self.low)} to {figure(self.high)})"


@dataclass
class Table:
    title: str
    note: str
    header: list[str]
    rows: list[list[str]] = field(default_factory=list)

    def markdown(self) -> str:
        """Padded, so that it also reads well in a terminal."""
        widths = [max(3, *map(len, column)) for column in zip(self.header, *self.rows, strict=True)]
        lines = [
            "| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |"
            for row in [self.header, ["-" * width for width in widths], *self.rows]
        ]
        return "\n\n".join(part for part in (f"### {self.title}", self.note, "\n".join(lines)) if part)


@dataclass
class Verdict:
    what: str
    target: str
    measured: str
    met: bool


class Race(NamedTuple):
    """Our timings beside another's, of the same work."""

    what: str
    ours: Samples
    other: str
    theirs: Samples
    unit: str = "ms"

    def medians(self) -> tuple[str, str]:
        return f"{figure(median(self.ours))} {self.unit}", f"{self.other} {figure(median(self.theirs))} {self.unit}"


@dataclass
class Report:
    verdicts: list[Verdict] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    manual: dict[str, Table] = field(default_factory=dict)
    times: dict[str, dict[str, dict[int, float]]] = field(default_factory=dict)
    """Milliseconds, by scene, contender and count."""
    failures: list[str] = field(default_factory=list)

    def judge(self, what: str, target: str, measured: str, met: bool) -> None:
        self.verdicts.append(Verdict(what, target, measured, met))

    def speedup(self, race: Race, wanted: float) -> None:
        """A target is met only if the whole spread meets it."""
        ratio = Ratio.of(race.theirs, race.ours)
        measured = f"{ratio}: {'; '.join(race.medians())}"
        self.judge(race.what, f"at least {times(wanted)} as fast", measured, ratio.low >= wanted)

    def at_most(self, race: Race, most: float) -> None:
        ratio = Ratio.of(race.ours, race.theirs)
        measured = f"{ratio}: {'; '.join(race.medians())}"
        self.judge(race.what, f"at most {times(most)} the time", measured, ratio.high <= most)

    def size(self, what: str, size: float, most: float) -> None:
        """In bytes, and at most so many megabytes. It goes in the manual too."""
        measured = f"{figure(size / 1e6)} MB"
        self.judge(what, f"at most {most} MB", measured, size / 1e6 <= most)
        self.manual.setdefault(SIZES, Table(SIZES, "", ["what", "size"])).rows.append([what, measured])

    def publish(self, title: str, race: Race) -> Race:
        """Puts it in the manual's table of this title, and hands it back to be judged."""
        table = self.manual.setdefault(title, Table(title, "", ["work", "Tumble", "beside", "Tumble's speed"]))
        table.rows.append([race.what, *race.medians(), str(Ratio.of(race.theirs, race.ours))])
        return race

    def markdown(self) -> str:
        rows = [[v.what, v.target, v.measured, "met" if v.met else "**missed**"] for v in self.verdicts]
        score = f"{sum(verdict.met for verdict in self.verdicts)} of {len(rows)} are met."
        tables = [
            Table("Targets", score, ["what", "target", "measured", "result"], rows),
            *self.manual.values(),
            *self.tables,
        ]
        parts = [table.markdown() for table in tables if table.rows]
        if self.failures:
            parts.append("### Not measured\n\n" + "\n".join(f"- {failure}" for failure in self.failures))
        return "\n\n".join(parts)


def figure(value: float) -> str:
    """Three significant digits, or every whole one."""
    return f"{value:,.{max(0, 2 - math.floor(math.log10(abs(value) or 1)))}f}"


def times(ratio: float) -> str:
    text = figure(ratio)
    return (text.rstrip("0").rstrip(".") if "." in text else text) + "\N{MULTIPLICATION SIGN}"


def write_region(page: Path, text: str) -> None:
    """Replaces what lies between the marks. A page without them gets them at its end."""
    old = page.read_text(encoding="utf-8") if page.exists() else "# Performance\n"
    region = f"{BEGIN}\n{text}\n{END}"
    new, found = re.subn(f"{BEGIN}.*{END}", lambda _: region, old, flags=re.DOTALL)
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(new if found else f"{old}\n{region}\n", encoding="utf-8")
