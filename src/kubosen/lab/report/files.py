"""Writing a report, and beside it the replays that it links to."""

from pathlib import Path

from kubosen.afteraction.report import report_file
from kubosen.lab.errors import writing
from kubosen.lab.pairing import Pairing, play
from kubosen.lab.report.examples import examples, replay_paths
from kubosen.lab.report.findings import Findings
from kubosen.lab.report.page import render
from kubosen.lab.summary import Summary
from kubosen.lab.telling import Told
from kubosen.words.messages import DEFAULT_LANGUAGE


def write_report(
    path: Path,
    pairing: Pairing,
    seed: int,
    asked: int,
    summary: Summary,
    findings: Findings,
    verdict: Told | None = None,
    language: str = DEFAULT_LANGUAGE,
) -> None:
    """`language` is that of the replays. A batch keeps no games, so theirs are played again."""
    replays = replay_paths(path)
    links = {kind: each.name for kind, each in replays.items()}
    _write(path, render(pairing, seed, asked, summary, findings, links, verdict))
    for example in examples(findings) if replays else ():
        _write(replays[example.kind], report_file(play(pairing, seed, example.number), language))


def _write(path: Path, page: str) -> None:
    with writing(path):
        path.write_text(page, encoding="utf-8")
