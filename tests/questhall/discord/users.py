"""Someone in Discord, as the endpoint meets them. Every response is checked as Discord would check it."""

import json
import time
from itertools import count

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client

from tests.stand_ins.discord import faults, texts

KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
PUBLIC_KEY = KEY.public_key().public_bytes_raw().hex()
ENDPOINT, APPLICATION = "/discord/interactions/", "1100000000000000001"
PING, COMMAND, BUTTON, AUTOCOMPLETE = 1, 2, 3, 4
ids = count(2 * 10**18)


def signature(body, timestamp=None, key=KEY):
    timestamp = str(int(time.time()) if timestamp is None else timestamp)
    return {"X-Signature-Timestamp": timestamp, "X-Signature-Ed25519": key.sign(timestamp.encode() + body).hex()}


def post(body, headers):
    return Client(enforce_csrf_checks=True).post(ENDPOINT, body, "application/json", headers=headers)


class Message:
    def __init__(self, response):
        assert response["type"] == 4, response
        self.data = response["data"]
        assert faults(self.data) == []
        assert self.data.get("flags") in (None, 64)
        self.is_private = "flags" in self.data
        self.embeds = self.data.get("embeds", [])
        self.text = "\n".join([self.data.get("content", ""), *(text for each in self.embeds for text in texts(each))])
        buttons = [each for row in self.data.get("components", ()) for each in row["components"]]
        assert len({each["custom_id"] for each in buttons}) == len(buttons)
        self.buttons = {each["label"]: each["custom_id"] for each in buttons}

    @property
    def private(self):
        assert self.is_private, self.text
        return self.text.strip()

    @property
    def public(self):
        assert not self.is_private, self.text
        return self.text.strip()


class DiscordUser:
    def __init__(self, name="wanderer"):
        self.id, self.name = str(next(ids)), name

    @classmethod
    def linked_to(cls, client):
        user = cls()
        assert (
            "You are linked"
            in user.use("link", code=client.post("/api/v1/account/discord/code/").json()["code"]).private
        )
        return user

    def interaction(self, kind, data):
        number, user = next(ids), {"id": self.id, "username": self.name, "global_name": None}
        sent = {"id": str(number), "application_id": APPLICATION, "token": f"aW50ZXJhY3Rpb24{number}", "version": 1}
        return sent | {"type": kind, "data": data, "guild_id": "7", "member": {"user": user, "roles": []}}

    def command(self, name, /, *, focused=None, **options):
        given = [{"name": key.rstrip("_"), "value": value} for key, value in options.items()]
        given = [each | {"focused": True} if each["name"] == focused else each for each in given]
        return self.interaction(AUTOCOMPLETE if focused else COMMAND, {"type": 1, "name": name, "options": given})

    def button(self, custom_id):
        return self.interaction(BUTTON, {"component_type": 2, "custom_id": custom_id})

    def send(self, interaction):
        body = json.dumps(interaction).encode()
        reply = post(body, signature(body))
        assert reply.status_code == 200, reply.content
        return reply.json()

    def use(self, name, /, **options):
        return Message(self.send(self.command(name, **options)))

    def press(self, custom_id):
        return Message(self.send(self.button(custom_id)))

    def suggestions(self, name, /, **options):
        """By label. The last option is the one being typed."""
        response = self.send(self.command(name, focused=list(options)[-1].rstrip("_"), **options))
        choices = response["data"]["choices"]
        assert response["type"] == 8
        assert len(choices) <= 25
        assert all(1 <= len(each[part]) <= 100 for each in choices for part in ("name", "value"))
        return {each["name"]: each["value"] for each in choices}
