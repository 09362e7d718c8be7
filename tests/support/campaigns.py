"""Campaigns whose battles end as a test says, with no fighting."""

from msgspec.structs import replace

from kubosen.campaign.aftermath import conclude
from kubosen.campaign.muster import Muster
from kubosen.campaign.plans import seal
from kubosen.campaign.progress import WarPlan
from kubosen.files.campaigns import read_campaign
from kubosen.model.actions import END
from kubosen.model.terms import JAPAN, US
from kubosen.rules.dice import Dice
from kubosen.rules.victory import end_game
from kubosen.umpire.umpire import Umpire
from tests.support.server import Client, ok

SHIPPED = "guadalcanal-campaign"
CAMPAIGN = read_campaign(SHIPPED)


def ended(game, sunk=(), damage=(), landed=(), shot_down=(), taken=()):
    """End a new game at once. `damage` is by ship or base, and `shot_down` begins units' ids."""
    game.play(END)
    game.play(END)
    battle, forces = game.battle, game.table.state.forces
    for name in sunk:
        force = forces[battle.ships[name].side]
        force.ships[name] = replace(force.ships[name], wreck=min(battle.board.sailing))
        for marker in force.fleets():
            afloat = tuple([ship for ship in marker.ships if ship != name])
            force.markers[marker.id] = replace(marker, ships=afloat, face_up=())
    for name, points in dict(damage).items():
        force = forces[(battle.ships.get(name) or battle.bases[name]).side]
        pieces = force.ships if name in force.ships else force.bases
        pieces[name] = replace(pieces[name], damage=points)
    for name in taken:
        bases = forces[battle.bases[name].side].bases
        bases[name] = replace(bases[name], taken=True)
    for side, loads in dict(landed).items():
        forces[side].landed = loads
    for force in forces.values():
        for name in [name for name in force.air if name.startswith(tuple(shot_down))]:
            force.shot_down += force.air.pop(name).steps
    end_game(game.table)
    game._commit(JAPAN)
    return game


def planned(progress, japan=(), us=(), sent=(), campaign=CAMPAIGN):
    for side, choices in ((JAPAN, japan), (US, us)):
        own = tuple([name for name in sent if campaign.pieces[name][0] is side])
        progress = seal(campaign, progress, side, WarPlan(tuple(choices), own))
    return progress


def battle_of(progress, campaign=CAMPAIGN):
    return Muster(campaign, progress, progress.plans).battle()


def fought(progress, campaign=CAMPAIGN, **how):
    """With empty plans, if they are still to be made."""
    if not progress.under_way:
        progress = planned(progress, campaign=campaign)
    game = Umpire.begin(battle_of(progress, campaign), Dice.from_seed(1))
    return conclude(campaign, progress, ended(game, **how))


def begin(server, opponent="invite", side="japan", **more):
    body = {"campaign": SHIPPED, "side": side, "opponent": opponent, **more}
    return Client(server.http, **ok(server.http.post("/api/campaigns", json=body)))


def finish(server, game, **how):
    """End a served battle in which no order has been given, but for the computer's set-up."""

    async def change():
        async with server.hall.change(game) as change:
            ended(change.match.umpire, **how)

    server.settle()
    server.run(change())


def seat_at(client, number):
    return Client(client.http, **ok(client.post("/api/campaign/seat", number=number)))
