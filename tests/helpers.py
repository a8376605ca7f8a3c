from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from threading import Barrier
from urllib.parse import urlencode

from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from rules.registry import games
from tests.wire import PASSWORD as PASSWORD

FORM = "application/x-www-form-urlencoded"


def evaluate(system, build=None, gear=None, house_rules=None):
    game = games()[system]
    return game.evaluate(game.parse({"build": build or {}, "gear": gear or {}}), game.ruleset(house_rules))


def guide(system, build=None, gear=None):
    game = games()[system]
    character, ruleset = game.parse({"build": build or {}, "gear": gear or {}}), game.ruleset()
    return game.guide(character, ruleset, game.evaluate(character, ruleset))


def problems(sheet):
    return sorted((problem.code, problem.path) for problem in sheet.problems)


def notes(sheet):
    return sorted((note.code, note.path) for note in sheet.notes)


def at_once(user, count, request):
    """Runs `request(client, index)` on that many threads, started together."""
    start = Barrier(count)

    def run(index):
        client = APIClient()
        client.force_authenticate(user)
        start.wait()
        try:
            return request(client, index)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def queries(request):
    with CaptureQueriesContext(connection) as captured:
        reply = request()
        assert reply.status_code == 200, reply.request["PATH_INFO"]
    return len(captured)


@dataclass
class Remote:
    """One character, as an API client sees it."""

    client: APIClient
    id: str

    @classmethod
    def create(cls, client, **fields):
        reply = client.post("/api/v1/characters/", {"system": "systopia", "name": "Kestrel", **fields}, format="json")
        assert reply.status_code == 201, reply.json()
        return cls(client, reply.json()["id"])

    @property
    def url(self):
        return f"/api/v1/characters/{self.id}/"

    @property
    def page(self):
        return f"/characters/{self.id}/"

    def by(self, client):
        return replace(self, client=client)

    def get(self, route=""):
        return self.client.get(self.url + route)

    def read(self):
        return self.get().json()

    def post(self, route, **body):
        return self.client.post(self.url + route, body, format="json")

    def patch(self, headers=None, **body):
        return self.client.patch(self.url, body, format="json", headers=headers)

    def set_stats(self, base_version=None, **stats):
        return self.patch(build={"stats": stats}, base_version=base_version)

    def fund(self, amount):
        assert self.post("ledger/", amount=amount, reason="Pay").status_code == 201
        return self

    def items(self):
        return {item["item"] or item["name"]: item["quantity"] for item in self.get("items/").json()["results"]}

    def submit(self, route, fields):
        """As the sheet page sends one of its forms."""
        headers = {"Accept": "text/html"}
        return self.client.post(self.url + route, urlencode(fields), content_type=FORM, headers=headers)

    def type(self, fields, view="", headers=None):
        """As the sheet page sends an edit."""
        headers = {"Accept": "text/html", **(headers or {})}
        return self.client.patch(f"{self.url}?{view}", urlencode(fields), content_type=FORM, headers=headers)
