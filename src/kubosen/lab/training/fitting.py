"""Fitting the value to lessons, by temporal differences from each row to those that it became."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from kubosen.bots.admiral.muster import Numbers
from kubosen.bots.admiral.value import GRAIN, SIGNS, Weights, winning
from kubosen.lab.training.lessons import Features, Floats, Lessons

HIDDEN = (96, 32)
HEADS = len(SIGNS)
_THINNED = 2  # a pass learns from one row in so many, since neighbours are much alike
_BATCH = 512  # rows
_TOGETHER = 4  # lessons whose rows are shuffled together
_RATE, _LATER_RATE = 2e-3, 7e-4
_DECAY = 0.02  # of each weight, for each unit of the rate
_CENTRE = 0.4  # of a typical feature
_SMALL = 15.0  # points at stake, below which a row counts for less


class Network:
    """The value in floating point, with Adam. A layer's last row is its bias."""

    def __init__(self, layers: Sequence[Floats], rate: float) -> None:
        self.layers, self.rate = list(layers), rate
        self._moments = [[np.zeros_like(layer) for layer in layers] for _ in range(2)]
        self._steps = 0

    @classmethod
    def new(cls, features: int, rng: np.random.Generator) -> "Network":
        layers = [
            rng.normal(0, (1 / wide) ** 0.5, (wide + 1, narrow)).astype(np.float32)
            for wide, narrow in pairwise((features, *HIDDEN, HEADS))
        ]
        layers[-1] /= 10
        layers[-1][-1] = 0.3
        return cls(layers, _RATE)

    @classmethod
    def stored(cls, weights: Weights) -> "Network":
        layers = [(np.array(layer) / GRAIN).astype(np.float32) for layer in weights.layers]
        layers[0][-1] += _CENTRE * layers[0][:-1].sum(0)
        return cls(layers, _LATER_RATE)

    def grains(self) -> list[list[list[int]]]:
        layers = [np.rint(layer.astype(float) * GRAIN) for layer in self.layers]
        layers[0][-1] -= np.rint(_CENTRE * layers[0][:-1].sum(0))
        return [layer.astype(int).tolist() for layer in layers]

    def _forward(self, features: Floats) -> list[Floats]:
        seen = [features - np.float32(_CENTRE)]
        for layer in self.layers:
            output = seen[-1] @ layer[:-1] + layer[-1]
            seen.append(output if layer is self.layers[-1] else np.maximum(output, 0, out=output))
        return seen

    def shares(self, features: Features) -> Floats:
        blocks = np.array_split(features, len(features) // _BATCH + 1)
        return np.concatenate(
            [self._forward(block.astype(np.float32))[-1] for block in blocks]
        ).clip(0, 2)

    def learn(self, features: Floats, stakes: Floats, points: Floats, rate: float) -> None:
        *seen, output = self._forward(features)
        # Below 0 is as good as 0, where nothing happened.
        error = np.where((output < 0) & (points <= 0), 0, output * stakes - points)
        error *= stakes / ((stakes + _SMALL) * _SMALL * len(features))
        self._steps += 1
        for index, layer in reversed(list(enumerate(self.layers))):
            slope = np.vstack([seen[index].T @ error, error.sum(0)])
            if index:
                error = (error @ layer[:-1].T) * (seen[index] > 0)
            mean, square = (moment[index] for moment in self._moments)
            mean += (slope - mean) / 10
            square += (slope * slope - square) / min(self._steps, 500)
            layer -= rate * (mean / (np.sqrt(square) + 1e-8) + _DECAY * layer)


def returns(lessons: Lessons, guesses: Floats, trust: float) -> Floats:
    """The points to come for each row and head: what followed, blended with the next guesses.

    `trust` is the weight of what followed, at each position.
    """
    found, order = lessons.credits.copy(), np.argsort(-lessons.depth, kind="stable")
    for links in np.split(order, np.flatnonzero(np.diff(lessons.depth[order])) + 1):
        later = lessons.later[links]
        ahead = trust * found[later] + (1 - trust) * guesses[later]
        np.add.at(found, lessons.earlier[links], ahead * lessons.shares[links])
    return found


def fit(
    network: Network, lessons: Sequence[Lessons], trusts: Sequence[float], rng: np.random.Generator
) -> None:
    """A pass for each trust. The rate falls to nothing over them all."""
    passes = [(trust, rng.permutation(len(lessons))) for trust in trusts]
    rows, done = len(passes) * sum([len(part.sign) // _THINNED for part in lessons]), 0
    for trust, order in passes:
        for group in np.array_split(order, -(-len(order) // _TOGETHER)):
            some = [_examples(network, lessons[index], trust, rng) for index in group]
            features, stakes, points = map(np.concatenate, zip(*some, strict=True))
            for batch in np.array_split(rng.permutation(len(stakes)), len(stakes) // _BATCH + 1):
                rate = network.rate * min(1 - done / rows, 0.1 + 50 * done / rows)
                network.learn(
                    features[batch].astype(np.float32), stakes[batch], points[batch], rate
                )
                done += len(batch)


def _examples(
    network: Network, lessons: Lessons, trust: float, rng: np.random.Generator
) -> tuple[Features, Floats, Floats]:
    guesses = network.shares(lessons.features) * lessons.stakes if trust < 1 else lessons.stakes
    rows = rng.permutation(len(guesses))[: len(guesses) // _THINNED]
    return lessons.features[rows], lessons.stakes[rows], returns(lessons, guesses, trust)[rows]


def forecast(network: Network, lessons: Lessons) -> tuple[Numbers, Numbers]:
    """For each position, Japan's expected margin, and the value's `doubts`."""
    stakes, count = lessons.stakes.astype(float), len(lessons.margin)
    shares = network.shares(lessons.features)
    gains = np.bincount(lessons.position, (shares * stakes) @ SIGNS * lessons.sign, count)
    sums = np.zeros((count, 2, 2 * HEADS))
    parts = np.hstack([stakes * stakes * (shares * (1 - shares)).clip(0), shares * stakes])
    np.add.at(sums, (lessons.position, (lessons.sign < 0).astype(int)), parts)
    alone, together = sums[..., :HEADS], sums[..., HEADS:]
    doubts: Numbers = np.concatenate([alone, together**2, together], 2).sum(1)
    return (lessons.standing + gains).astype(np.float64), doubts


def fit_spread(network: Network, lessons: Lessons) -> list[int]:
    """The weights of the doubts under which the games' results were likeliest."""
    margins, doubts = forecast(network, lessons)
    marginal = lessons.marginal.astype(float)
    won = (np.sign(lessons.margin) * (abs(lessons.margin) >= marginal) + 1) / 2

    def surprise(weights: Numbers) -> float:
        chances = winning(margins, np.sqrt(doubts @ weights + 1), marginal).clip(1e-4, 1 - 1e-4)
        return float(-np.mean(won * np.log(chances) + (1 - won) * np.log(1 - chances)))

    weights = 300 / (doubts.mean(0) + 1)
    for factor in (2, 2, 2, 1.5, 1.5, 1.2):
        for index in range(len(weights)):
            step = np.where(np.arange(len(weights)) == index, factor, 1)
            weights = min((weights, weights * step, weights / step), key=surprise)
    spread: list[int] = np.rint(weights * GRAIN).astype(int).tolist()
    return spread
