"""What a server shows to others: the demo, and its settings behind a proxy."""

import httpx
import pytest

from tests.questhall.hosting.site import demo_password, demo_wire, run
from tests.server import free_port, serving
from tests.wire import Wire

HTTPS = {"QUESTHALL_URL": "https://quests.example.org"}


@pytest.mark.parametrize(("options", "env"), [(["--host", "0.0.0.0"], {}), ([], HTTPS)])
def test_the_demo_refuses_a_public_address(tmp_path, options, env):
    status, output = run(tmp_path, "serve", "--demo", "--port", free_port(), *options, env=env)
    assert (status, "--public-demo" in output) == (1, True)


def test_a_later_start_without_the_demo_voids_its_sign_ins(tmp_path):
    with serving(tmp_path, "--demo", database="") as server:
        password, token = demo_password(server), demo_wire(server, "demo-gm").token
    with serving(tmp_path, database="", env={"QUESTHALL_DEMO": "on"}) as server:
        assert Wire(server.url).call("POST", "auth/token/", username="demo", password=password)[0] == 401
        assert Wire(server.url, token).call("GET", "campaigns/")[0] == 401


def test_behind_an_https_proxy_the_deployment_checks_pass(tmp_path):
    status, output = run(tmp_path, "manage", "check", "--deploy", "--fail-level", "WARNING", env=HTTPS)
    assert status == 0, output
    with serving(tmp_path, "--public-demo", database="", env=HTTPS) as server:
        address, host = f"{server.url}/accounts/sign-in/", {"Host": "quests.example.org"}
        assert httpx.get(address, headers=host).headers["Location"] == "https://quests.example.org/accounts/sign-in/"
        page = httpx.get(address, headers=host | {"X-Forwarded-Proto": "https"})
        assert "Secure" in page.headers["Set-Cookie"]
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"


@pytest.mark.parametrize("name", ["QUESTHALL_SIGN_UP", "QUESTHALL_URL"])
def test_a_mistyped_setting_stops_the_start(tmp_path, name):
    status, output = run(tmp_path, "serve", "--port", free_port(), env={name: "invites.only"})
    assert (status, output.startswith(f"{name} must be")) == (1, True)
