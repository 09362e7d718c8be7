from kubosen.advice.standing.courses import sail, tracks
from kubosen.advice.standing.orders import Plot
from kubosen.model.hexes import hex_number
from tests.support.positions import dummy, fleet, position

FAR = [fleet("2020", "Helena CL")]


def leg(sea, **courses):
    view = sea.until("japan", "fleet").umpire.view(sea.umpire.to_move)
    orders, plot = sail(view, Plot(courses, 1, 9, None))
    return [str(order) for order in orders], plot.courses


def test_a_fleet_sails_the_track_that_it_was_shown_and_never_dashes():
    sea, courses = position(japan=[fleet("1005", "Akizuki DD")], us=FAR), {"F1": ("1010", "1210")}
    track = tracks(sea.umpire.view(sea.umpire.to_move), courses, 9)["F1"]
    assert [hex_number(place) for place in track] == ["1007", "1009", "1010", "1210"]
    for place in track:
        orders, courses = leg(sea, **courses)
        assert orders == [f"move F1 {hex_number(place)}", "end"]
        sea.play(*orders)
    assert courses == {}


def test_a_slowed_fleet_gets_as_far_as_it_can():
    for speed, orders in (("D", ["move F1 1006", "end"]), ("E", ["end"])):
        sea = position(japan=[fleet("1005", "Akizuki DD")], us=FAR)
        sea.change("japan", "akizuki", speed=speed)
        assert leg(sea, F1=("1010",)) == (orders, {"F1": ("1010",)})


def test_a_course_stops_short_of_the_enemy_and_skips_a_lost_marker():
    sea = position(
        japan=[fleet("1005", "Akizuki DD"), dummy("1010")], us=[fleet("1007", "Helena CL")]
    )
    orders, _ = leg(sea, F1=("1007",), D1=("1007",), D2=("1001",))
    assert orders == ["move F1 1006", "move D1 1009", "end"]
