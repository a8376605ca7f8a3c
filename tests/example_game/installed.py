"""Checks that an installed `questhall` command serves a working site, with the example game installed beside it."""

import sys

from tests.example_game.raid import raid
from tests.questhall.hosting import installed
from tests.wire import PASSWORD


def check(client):
    installed.check(client)
    form = {"username": "gm", "email": "gm@example.com", "password1": PASSWORD, "password2": PASSWORD}
    signed_up = client.post("/accounts/sign-up/", data=form | {"csrfmiddlewaretoken": client.cookies["csrftoken"]})
    assert signed_up.status_code == 302, signed_up.text
    headers = {"X-CSRFToken": client.cookies["csrftoken"]}
    raid(lambda method, address, body: client.request(method, address, json=body, headers=headers))
    print("A mouse of Pantry Raid was built, played and fought.")


if __name__ == "__main__":
    installed.main(sys.argv[1], check)
