"""When the computer answers, on a clock that moves only when everything is waiting for it."""

import asyncio
import selectors
from contextlib import closing
from random import Random

import httpx
import pytest

from kubosen.bots.bot import SHIPPED
from kubosen.bots.captain import Captain
from kubosen.model.actions import END
from kubosen.model.terms import JAPAN, US
from kubosen.server import jobs, titles
from kubosen.server.app import create_app
from kubosen.server.database import Database
from kubosen.server.desk import seat_first_player
from kubosen.server.hall import Hall
from kubosen.server.match import Match
from kubosen.server.pace import BEAT_SECONDS
from kubosen.server.seats import Seat, notice
from kubosen.server.settings import Settings
from tests.server.games import at_step
from tests.support.server import NOW

POLL_SECONDS = 0.047
LONG = 2.0


class FakeTime(asyncio.SelectorEventLoop):
    def __init__(loop):
        loop.now = 0.0

        class Skipping(selectors.DefaultSelector):
            def select(self, timeout=None):
                assert timeout is not None, "Nothing is left that could happen."
                loop.now += timeout
                return super().select(0)

        super().__init__(Skipping())

    def time(self):
        return self.now

    def run_in_executor(self, _executor, work, *arguments):
        done = self.create_future()
        done.set_result(work(*arguments))
        return done


class Idle:
    def orders(self, view, log, rng):
        return [END]


class Fussy:
    """Gives secret orders, one at each asking."""

    def orders(self, view, log, rng):
        return [next((order for order in view.actions if order.verb == "orders"), END)]


class Broken:
    def orders(self, view, log, rng):
        raise RuntimeError("out of ideas")


class Ponderer(Idle):
    def allowance(self, battle, turn, step):
        return LONG if step == "fleet" else 0


@pytest.fixture
def watched(tmp_path_factory, monkeypatch):
    """What the US can see change, and when, while Japan's bot has the move."""
    monkeypatch.setattr(titles, "_code_name", lambda *_: "Twin")

    async def watch(bot, seconds, step, slowness, paced, standing):
        clock, seen = asyncio.get_running_loop().time, []

        async def think(_most, job, view, log, who, *more):
            if job is jobs.roll_call:
                return slowness
            await asyncio.sleep(0.002 if isinstance(who, Captain) and not standing else seconds)
            return job(view, log, who, *more)

        async def poll(http, token):
            last = None
            while True:
                now = [(await http.get(f"/api/{path}")).text for path in ("view", "log")]
                now.append((await http.post("/api/games/list", json={"seats": [token]})).text)
                if now != last:
                    seen.append(("poll", round(clock(), 6)))
                last = now
                await asyncio.sleep(POLL_SECONDS)

        folder = tmp_path_factory.mktemp("paced")
        with closing(Database(folder)) as database:
            hall = Hall(Settings(data=folder, paced=paced), database)
            hall.clock = lambda: NOW + clock()
            transport = httpx.ASGITransport(create_app(hall, think))
            match = Match.around(at_step(step), US, "invite" if standing else bot.__name__)
            japan = match.record.players[JAPAN]
            japan.seed = "seed"
            japan.settings = {"standing": {"steps": {step: "staff"}}} if standing else {}
            token = (await seat_first_player(hall, match, US))["seat"]
            seat, headers = Seat(match.id, US), {"Kubosen-Seat": token}
            async with httpx.AsyncClient(
                transport=transport, base_url="http://localhost", headers=headers
            ) as http:
                polling = asyncio.create_task(poll(http, token))
                with hall.listen(seat) as changed:
                    await changed.wait()
                moved = await hall.match(match.id)
                assert notice(moved, seat) != notice(match, seat)
                seen.append(("push", round(clock(), 6)))
                await hall.close()
                await asyncio.sleep(POLL_SECONDS * 1.01)
                polling.cancel()
        assert [kind for kind, _ in seen] == ["poll", "push", "poll"]
        return seen, [order for _, order in moved.umpire.orders()[len(match.umpire.orders()) :]]

    def run(bot, seconds, step="fleet", slowness=1.0, paced=True, standing=False):
        monkeypatch.setitem(SHIPPED, bot.__name__, f"{bot.__module__}:{bot.__name__}")
        with asyncio.Runner(loop_factory=FakeTime) as runner:
            return runner.run(watch(bot, seconds, step, slowness, paced, standing))

    return run


def pushed(seen):
    return dict(seen)["push"]


def test_neither_thought_nor_orders_nor_askings_nor_a_fault_show_in_the_time(watched):
    quick, few = watched(Idle, 0.001)
    fussy, many = watched(Fussy, 0.01)
    assert len(many) > len(few) + 3
    assert quick == fussy == watched(Idle, 0.14)[0] == watched(Broken, 0.05)[0]
    assert pushed(quick) == BEAT_SECONDS


def test_without_the_pace_they_would(watched):
    assert watched(Idle, 0.001, paced=False)[0] != watched(Idle, 0.14, paced=False)[0]


def test_a_long_step_takes_its_whole_allowance_and_no_other_step_does(watched):
    quick, orders = watched(Ponderer, 0.001)
    assert (quick, orders) == watched(Ponderer, LONG)
    assert LONG < pushed(quick) < 1.3 * LONG and orders == [END]
    assert pushed(watched(Ponderer, 0.001, "search")[0]) == BEAT_SECONDS


def test_a_bot_that_overruns_is_cut_off_at_the_same_time_and_the_captain_stands_in(watched, caplog):
    late, orders = watched(Ponderer, 10 * LONG)
    umpire = at_step("fleet")
    view, log = umpire.view(JAPAN), umpire.log(JAPAN)
    assert orders == [*Captain().orders(view, log, Random(f"seed {len(log)}"))] != [END]
    assert late == watched(Ponderer, 0.001)[0]
    assert caplog.text.count("ran out of time") == 1


def test_a_slow_host_gives_the_bot_longer_and_shows_no_more(watched, caplog):
    slow = watched(Ponderer, 2 * LONG, slowness=2.0)
    assert slow == watched(Ponderer, 0.001, slowness=2.0)
    assert "ran out of time" not in caplog.text


def test_a_quick_step_that_comes_late_waits_for_the_next_power_of_two(watched):
    times = [pushed(watched(Idle, beats * BEAT_SECONDS)[0]) for beats in (2.1, 3.9)]
    assert times == [4 * BEAT_SECONDS] * 2


def test_a_person_cannot_time_the_staff_that_carries_out_standing_orders(watched):
    quick, slow = (watched(Idle, seconds, "cap", standing=True) for seconds in (0.001, 0.1))
    assert quick == slow
