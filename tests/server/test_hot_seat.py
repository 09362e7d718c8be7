from tests.server.games import fresh, refused, texts
from tests.support.server import ok, serving


def assert_covered(client, next_up):
    view = client.view()
    assert (view["view"], view["side"], view["actions"]) == (None, None, [])
    assert (view["handover"], view["log_length"], view["can_undo"]) == (next_up, 0, False)
    answers = [client.get("/api/log"), client.get("/api/staff"), client.order("end")]
    answers += [client.post("/api/why", actions=["end"]), client.post("/api/resign")]
    answers += [client.get("/api/save")]
    assert {refused(answer) for answer in answers} == {(409, "handover")}


def test_the_screen_passes_from_side_to_side_under_a_cover(shared):
    both = shared.begin("hotseat")
    assert_covered(both, "japan")
    assert refused(both.post("/api/handover", side="us")) == (409, "not_your_move")
    versions = [both.view()["version"], ok(both.post("/api/handover", side="japan"))["version"]]
    left = both.play("end")
    assert (left["view"]["side"], left["handover"], left["actions"]) == ("japan", "us", [])
    assert refused(both.order("end")) == (409, "not_your_move")
    versions += [left["version"], ok(both.post("/api/handover", side=None))["version"]]
    assert_covered(both, "us")
    assert refused(both.post("/api/handover", side="japan")) == (409, "not_your_move")
    taken = ok(both.post("/api/handover", side="us"))
    assert (taken["view"]["side"], taken["handover"]) == ("us", None) and taken["actions"]
    assert ok(both.post("/api/handover", side="us")) == taken
    versions.append(taken["version"])
    assert versions == sorted(set(versions))


def test_nothing_at_the_screen_counts_the_last_players_orders(shared, one_name):
    seen = []
    for undos in (0, 3):
        both = shared.seat(fresh(), opponent="hotseat")
        view = ok(both.post("/api/handover", side="japan"))
        for _ in range(undos):
            ok(both.post("/api/undo", version=both.play(texts(view)[0])["version"]))
        both.play("end")
        seen.append([both.post("/api/handover", side=side).content for side in (None, "us")])
    assert seen[0] == seen[1]


def test_the_cover_is_still_up_after_a_restart(tmp_path):
    with serving(tmp_path) as server:
        both = server.begin("hotseat")
        ok(both.post("/api/handover", side="japan"))
        ok(both.post("/api/handover", side=None))
    with serving(tmp_path) as server:
        assert_covered(server.client(both.seat), "japan")


def test_the_side_at_the_screen_resigns_and_then_either_may_look(shared):
    both = shared.begin("hotseat")
    ok(both.post("/api/handover", side="japan"))
    assert ok(both.post("/api/resign"))["view"]["result"]["winner"] == "us"
    assert ok(both.post("/api/handover", side="us"))["view"]["side"] == "us"


def test_no_other_game_has_a_hand_over(shared):
    for opponent in ("invite", "random"):
        assert refused(shared.begin(opponent).post("/api/handover", side="us"))[1] == "wrong_mode"
