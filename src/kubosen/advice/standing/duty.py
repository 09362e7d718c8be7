"""Who gives a step's orders: the player, his staff, or the courses that he plotted."""

from typing import Literal

from msgspec import Struct

from kubosen.advice.standing.alerts import alert, long_range_alert, news
from kubosen.advice.standing.common import Common
from kubosen.advice.standing.orders import StandingOrders


class Duty(Struct, frozen=True):
    who: Literal["player", "staff", "plot"]
    why: str = ""  # what calls for the player, if it is more than his wish to be asked


def duty(orders: StandingOrders, common: Common) -> Duty:
    step, plot = common.step, orders.plot
    if orders.kept == (common.turn, step):
        return Duty("player")
    policy = orders.policy(step)
    if step == "fleet" and plot and plot.turn == common.turn:
        if common.turn <= plot.until:
            why = news(common, plot.lookout)
            return Duty("player", why) if why else Duty("plot")
        if policy == "ask":
            return Duty("player", "plot_ended")
    if policy == "ask":
        return Duty("player")
    if policy == "staff":
        return Duty("staff")
    why = alert(common) or long_range_alert(common, orders.policy("long_range"))
    return Duty("player", why) if why else Duty("staff")
