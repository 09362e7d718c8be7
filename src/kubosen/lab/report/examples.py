"""The games that a report links to: a typical one, and each side's best."""

import os
from pathlib import Path
from typing import Final, NamedTuple

from kubosen.files.outputs import AFTER_ACTION, PLAYTEST, Kind
from kubosen.lab.report.findings import Ending, Findings
from kubosen.lab.report.reading import quantile

KINDS: Final = ("best-us", "typical", "best-japan")
_CARRIER: Final = 1.0  # a carrier more or fewer is as unusual as a quartile of the margin


class Example(NamedTuple):
    kind: str
    number: int
    ending: Ending


def examples(findings: Findings) -> list[Example]:
    """The typical game is the nearest to the median, in its margin and in the carriers lost."""
    margins = findings.spreads["margin"]
    middle = [quantile(findings.spreads[key], 0.5) for key in Ending._fields]
    quartile = max(1, (quantile(margins, 0.75) - quantile(margins, 0.25)) / 2)

    def oddness(ending: Ending) -> float:
        margin, *carriers = (abs(own - usual) for own, usual in zip(ending, middle, strict=True))
        return margin / quartile + _CARRIER * sum(carriers)

    endings = findings.examples
    chosen = min(endings), min(endings, key=oddness), max(endings)
    return [Example(kind, endings[each], each) for kind, each in zip(KINDS, chosen, strict=True)]


def replay_paths(report: Path) -> dict[str, Path]:
    """Beside the report. One that goes to a pipe or a device has nowhere for them."""
    if report.is_relative_to("/dev") or (os.path.exists(report) and not report.is_file()):  # noqa: PTH110 (it never raises)
        return {}
    return {kind: report.with_stem(f"{report.stem}-{kind}") for kind in KINDS}


def report_outputs(report: Path | None) -> list[tuple[Path, Kind]]:
    if report is None:
        return []
    return [(report, PLAYTEST), *((path, AFTER_ACTION) for path in replay_paths(report).values())]
