import pickle

from kubosen.files.battles import read_battle
from kubosen.lab.batch import Batch, Parcel, results
from kubosen.lab.pairing import Entrant, Pairing, play
from kubosen.lab.report.findings import details_of
from kubosen.lab.simulation import Simulation
from kubosen.model.events import ChitDrawn, Deployed
from tests.support.lab import short_battle


class Counting:
    """Workers whose games take 10 ms, and give their own places as results."""

    parcel_seconds = 0.2
    out = most_out = parcels = 0

    def count(self):
        return 3

    def load(self, batch):
        pass

    def send(self, games):
        self.parcels += 1
        self.out += len(games)
        self.most_out = max(self.most_out, self.out)
        return lambda: self.wait(games)

    def wait(self, games):
        self.out -= len(games)
        return Parcel(list(games), 0.01 * len(games), None)


def random_match(folder):
    return Pairing(read_battle(short_battle(folder)), *[Entrant.named("random")] * 2)


def test_every_game_comes_once_in_order_in_parcels_and_few_are_ever_out():
    workers = Counting()
    assert list(results(Batch((None, None), 1, 50_000), workers)) == list(range(100_000))
    assert workers.most_out <= 3 * 4 * 20
    assert workers.parcels < 6000


def test_what_a_report_keeps_does_not_grow_with_the_games(tmp_path):
    match = random_match(tmp_path)
    study, game = Simulation(match, 1, 1), details_of(play(match, 1, 1))

    def size_after(games):
        for _ in range(games):
            study.fold([game])
        return len(pickle.dumps((study.summary, study.findings)))

    assert size_after(300) + 300 > size_after(3000)


def test_a_twin_has_the_same_chits_and_other_dice(tmp_path):
    match = random_match(tmp_path)
    first = play(match, 1, 1)
    twin, other = play(match, 1, 1, chits_of=first), play(match, 1, 2)

    def those(kind, umpire):
        return [event for event in umpire.history.events if isinstance(event, kind)]

    assert those(ChitDrawn, first) == those(ChitDrawn, twin) != those(ChitDrawn, other)
    assert those(Deployed, first) != those(Deployed, twin)
