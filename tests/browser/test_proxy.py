import pytest

from tests.browser.hosting import hosting
from tests.browser.player import SMALL
from tests.support.programs import program
from tests.support.proxy import PASSWORD, USER, free_port, nginx

pytestmark = pytest.mark.browser


def test_two_play_through_nginx_with_http_2_a_password_and_a_path(arrive, tmp_path):
    program("nginx")
    port, login = free_port(), {"username": USER, "password": PASSWORD}
    url = f"https://127.0.0.1:{port}/kubosen"
    options = {"viewport": SMALL, "http_credentials": login, "ignore_https_errors": True}
    with (
        hosting(tmp_path / "data", public_url=url) as server,
        nginx(tmp_path, port, server.url, "/kubosen"),
    ):
        host, guest = (arrive(url, **options).spare_the_painter() for _ in range(2))
        client, asked = server.begin(scenario="savo-island"), []
        for player in (host, guest):
            player.context.on("request", lambda request: asked.append(request.url))
        host.open(client)
        link = host.page.get_by_label("The link").input_value()
        assert link.startswith(f"{url}/#invite=")
        guest.page.goto(link.replace("/#", "#"))
        guest.press("Take the seat")
        # Each must hear of the other's setting up, which only the stream tells him.
        while client.view()["view"]["step"] == "setup":
            for player in (host, guest):
                player.follow_the_staff("waiting")
        protocol = "performance.getEntriesByType('navigation')[0].nextHopProtocol"
        assert guest.page.evaluate(protocol) == "h2"
        for player in (host, guest):
            player.page.close()
    fetched = [each.partition("#")[0] for each in asked if each.startswith("http")]
    assert [each for each in fetched if not each.startswith(url)] == []
