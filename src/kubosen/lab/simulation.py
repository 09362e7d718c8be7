"""`kubosen simulate`: one pairing played many times, with its files."""

from pathlib import Path
from typing import Any

from kubosen.game import Game
from kubosen.lab.batch import Batch, play_for_outcome
from kubosen.lab.errors import writing
from kubosen.lab.outcome import Outcome, outcome_of
from kubosen.lab.pairing import Pairing, play
from kubosen.lab.printing import simulation
from kubosen.lab.report.findings import Details, Findings, play_for_details
from kubosen.lab.rows import GameRows
from kubosen.lab.summary import Summary


class Simulation:
    def __init__(
        self,
        pairing: Pairing,
        seed: int,
        games: int,
        csv: Path | None = None,
        report: Path | None = None,
    ) -> None:
        self.pairing, self.seed = pairing, seed
        self.batch = Batch(
            (pairing,), seed, games, play_for_details if report else play_for_outcome
        )
        self.findings = Findings()
        self._report = report
        self.summary = Summary()
        self._rows = GameRows(csv, pairing, seed) if csv else None

    @property
    def rounds(self) -> int:
        return self.summary.games

    def fold(self, played: list[Any]) -> None:
        outcome = played[0]
        if isinstance(outcome, Details):
            self.findings.add(outcome)
            outcome = outcome.outcome
        self.summary.add(outcome)
        if self._rows:
            self._rows.add(self.summary.games, outcome)

    def close(self) -> None:
        if self._rows:
            self._rows.close()

    def write_report(self) -> None:
        if self._report and self.rounds:
            from kubosen.lab.report.files import write_report  # Matplotlib takes a second to load

            batch = self.pairing, self.seed, self.batch.rounds
            write_report(self._report, *batch, self.summary, self.findings)

    def to_dict(self) -> dict[str, Any]:
        pairing = self.pairing
        return {
            "scenario": pairing.battle.scenario.id,
            "rules": pairing.battle.rules.name,
            "what_ifs": pairing.battle.scenario.chosen,
            "bots": {"japan": pairing.japan.name, "us": pairing.us.name},
            "seed": self.seed,
        } | self.summary.to_dict()

    def to_text(self) -> str:
        return simulation(self.pairing, self.seed, self.summary)


def save_game(pairing: Pairing, seed: int, number: int, path: Path) -> Outcome:
    """Any game of a batch can be played again by itself, so the batch keeps none."""
    umpire = play(pairing, seed, number)
    with writing(path):
        Game(umpire).save(path)
    return outcome_of(umpire)
