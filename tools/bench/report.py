"""What a run found, and how that is written out."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path

BEGIN, END = "<!-- bench: begin -->", "<!-- bench: end -->"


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


@dataclass
class Report:
    verdicts: list[Verdict] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    times: dict[str, dict[str, dict[int, float]]] = field(default_factory=dict)
    """Milliseconds, by scene, contender and count."""
    failures: list[str] = field(default_factory=list)

    def judge(self, what: str, target: str, measured: str, met: bool) -> None:
        self.verdicts.append(Verdict(what, target, measured, met))

    def speedup(self, what: str, wanted: float, ours: float, peer: str, theirs: float) -> None:
        measured = f"{times(theirs / ours)} ({figure(ours)} ms; {peer} {figure(theirs)} ms)"
        self.judge(what, f"at least {times(wanted)} as fast", measured, theirs / ours >= wanted)

    def at_most(self, what: str, most: float, ours: float, other: str, theirs: float, unit: str = "ms") -> None:
        measured = f"{times(ours / theirs)} ({figure(ours)} {unit}; {other} {figure(theirs)} {unit})"
        self.judge(what, f"at most {times(most)} the time", measured, ours / theirs <= most)

    def markdown(self) -> str:
        rows = [[v.what, v.target, v.measured, "met" if v.met else "**missed**"] for v in self.verdicts]
        score = f"{sum(verdict.met for verdict in self.verdicts)} of {len(rows)} are met."
        tables = [Table("Targets", score, ["what", "target", "measured", "result"], rows), *self.tables]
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
