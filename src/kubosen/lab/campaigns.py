"""`campaign`: whole campaigns between two bots, and whether the last battle still matters."""

from collections import Counter
from functools import partial
from random import Random
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from kubosen.campaign.aftermath import conclude
from kubosen.campaign.muster import Muster
from kubosen.campaign.plans import seal
from kubosen.campaign.progress import Progress, beginning
from kubosen.campaign.staff import plan_of
from kubosen.campaign.verdict import CampaignVerdict, verdict_on
from kubosen.files.errors import printable
from kubosen.lab.batch import Batch
from kubosen.lab.pairing import Pairing, play
from kubosen.lab.printing import table
from kubosen.lab.stats import Estimate, Sums, rate
from kubosen.lab.words import count, figure, figure_range, percent, percent_range
from kubosen.model.campaign import Campaign
from kubosen.model.terms import JAPAN, SIDES, US, Side

_NAMES = {JAPAN: "Japan", US: "US"}


class Played(Struct, frozen=True):
    progress: Progress
    verdict: CampaignVerdict
    open: bool  # fought again, the last battle gave the campaign to each side at least once


def play_campaign(
    campaign: Campaign, refights: int, pairing: Pairing, seed: int, number: int
) -> Played:
    def fight(progress: Progress, again: int = 0) -> Progress:
        battle = Muster(campaign, progress, progress.plans).battle()
        part = f"/{progress.number}/{again}"
        game = play(replace(pairing, battle=battle), seed, number, part=part) if battle else None
        return conclude(campaign, progress, game)

    progress = eve = beginning()
    while not progress.is_over(campaign):
        for side in progress.choosing(campaign):
            bot = (pairing.japan if side is JAPAN else pairing.us).name
            rng = Random(f"plan {side} {seed}/{number}/{progress.number}")
            progress = seal(campaign, progress, side, plan_of(bot, campaign, progress, side, rng))
        eve, progress = progress, fight(progress)
    verdict = verdict_on(campaign, progress)
    winners = {verdict.winner}
    for again in range(1, refights + 1):
        if not winners.issuperset(SIDES):
            winners.add(verdict_on(campaign, fight(eve, again)).winner)
    return Played(progress, verdict, winners.issuperset(SIDES))


class Campaigns:
    def __init__(
        self, campaign: Campaign, pairing: Pairing, seed: int, rounds: int, refights: int
    ) -> None:
        self.batch = Batch((pairing,), seed, rounds, partial(play_campaign, campaign, refights))
        self._campaign, self._refights = campaign, refights
        self._score, self._margin, self._open = Sums(), Sums(), 0
        self._wins: Counter[Side | None] = Counter()
        self._decisive: Counter[Side | None] = Counter()
        self._accounts = [Sums() for _ in campaign.battles]
        self._sent, self._absent = Counter[int](), Counter[int]()
        self._chosen: Counter[tuple[int, Side, str]] = Counter()

    @property
    def rounds(self) -> int:
        return self._score.count

    def fold(self, played: list[Played]) -> None:
        (one,) = played
        winner = one.verdict.winner
        self._score.add(0.5 if winner is None else winner is JAPAN)
        self._margin.add(one.verdict.margin)
        self._wins[winner] += 1
        self._decisive[winner] += one.verdict.level == "decisive"
        self._open += one.open
        for n, outcome in enumerate(one.progress.outcomes):
            self._accounts[n].add(one.verdict.accounts[n].total)
            self._sent[n] += len(outcome.sent)
            self._absent[n] += len(outcome.absent)
            self._chosen.update((n, s, c) for s in SIDES for c in outcome.plans[s].choices)

    def _choices(self, n: int, side: Side) -> dict[str, Estimate]:
        offered = self._campaign.script.battles[n].of(side).choices
        return {each.id: rate(self._chosen[n, side, each.id], self.rounds) for each in offered}

    def to_dict(self) -> dict[str, Any]:
        figures: dict[str, Any] = to_builtins(
            {
                "campaign": self._campaign.script.id,
                "campaigns": self.rounds,
                "seed": self.batch.seed,
                "wins": {str(side or "draw"): self._wins[side] for side in (*SIDES, None)},
                "japan_score": self._score.share(),
                "margin": self._margin.mean(),
                "open": rate(self._open, self.rounds) if self._refights else None,
                "battles": [
                    {
                        "scenario": battle.scenario.id,
                        "adds": self._accounts[n].mean(),
                        "sent": self._sent[n],
                        "absent": self._absent[n],
                        "choices": {side.value: self._choices(n, side) for side in SIDES},
                    }
                    for n, battle in enumerate(self._campaign.battles)
                ],
            }
        )
        return figures

    def to_text(self) -> str:
        (pairing,), rounds = self.batch.pairings, self.rounds
        heading = printable(self._campaign.script.name)
        names = {
            JAPAN: f"Japan ({pairing.japan.name})",
            US: f"US ({pairing.us.name})",
            None: "Draw",
        }
        wins = [("", "Campaigns", "Share", "95% interval", "Decisive")]
        for side, name in names.items():
            share, decisive = rate(self._wins[side], rounds), str(self._decisive[side])
            shares = percent(share.value), percent_range(share)
            wins.append((name, str(self._wins[side]), *shares, decisive if side else ""))
        score, still_open = self._score.share(), rate(self._open, rounds)
        lines = [
            f"Japan scores {percent(score.value)} ({percent_range(score)}), a draw being half."
        ]
        if self._refights:
            lines.append(
                f"In {percent(still_open.value)} ({percent_range(still_open)}) the last battle "
                f"could change the winner, when fought up to {count(self._refights, 'more time')}."
            )
        parts = table(wins), "\n".join(lines), self._battles(), self._plans()
        return "\n\n".join(
            [f"{heading}\n{count(rounds, 'campaign')}, seed {self.batch.seed}", *parts]
        )

    def _battles(self) -> str:
        rows = [("Battle", "Adds for Japan", "95% interval", "Sent damaged", "In dock")]
        for n, battle in enumerate(self._campaign.battles):
            adds = self._accounts[n].mean()
            ships = [figure(each[n] / self.rounds) for each in (self._sent, self._absent)]
            row = figure(adds.value, "+"), figure_range(adds, "+"), ships[0], ships[1]
            rows.append((battle.scenario.name, *row))
        return table(rows)

    def _plans(self) -> str:
        rows = [("Before", "Side", "Choices taken")]
        for n, battle in enumerate(self._campaign.battles):
            for side in SIDES:
                taken = [f"{c} {percent(r.value)}" for c, r in self._choices(n, side).items()]
                if taken:
                    rows.append((battle.scenario.name, _NAMES[side], ", ".join(taken)))
        return table(rows, left=(0, 1, 2))
