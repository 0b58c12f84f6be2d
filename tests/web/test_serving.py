import threading
from http.client import HTTPConnection

import pytest
from click.testing import CliRunner

from tumble.cli import main
from tumble.export import web_server


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(web_server, "FIRST_PORT", 0)
    (tmp_path / "main.js").write_text("go()")
    with web_server.open_server(tmp_path) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def get(server, **headers):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", "/main.js", headers=headers)
    with connection.getresponse() as response:
        return response.status, response.getheader("Content-Type"), response.read()


def test_the_web_build_is_served_to_this_machine_under_its_own_names_only(server):
    assert server.server_address[0] == "127.0.0.1"
    assert get(server) == (200, "text/javascript", b"go()")
    assert get(server, Host="games.example")[0] == 403


def test_a_second_game_takes_another_port(server, tmp_path, monkeypatch):
    monkeypatch.setattr(web_server, "FIRST_PORT", server.server_port)
    with web_server.open_server(tmp_path) as second:
        assert second.server_port != server.server_port


@pytest.mark.parametrize("more", [[], ["pong", "--record", "run.replay"]])
def test_playing_on_the_web_needs_a_level_and_cannot_record(more):
    result = CliRunner().invoke(main, ["play", "--web", *more])
    assert result.exit_code == 2 and "tumble play LEVEL --web" in result.output
