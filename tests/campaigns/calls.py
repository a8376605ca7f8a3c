"""Short ways to call the API."""

from tests.helpers import Remote


def call(client, method, route, **body):
    return getattr(client, method)(f"/api/v1/{route}", body if method != "get" else None, format="json")


def done(client, method, route, **body):
    reply = call(client, method, route, **body)
    assert reply.status_code < 300, reply.json()
    return reply.json() if reply.content else None


def results(client, route):
    return done(client, "get", route)["results"]


class Hall:
    """A campaign, as its owner's client sees it."""

    def __init__(self, gm, *players, system="systopia", name="The Long Road"):
        self.gm, self.system = gm, system
        self.id = done(gm, "post", "campaigns/", name=name, system=system)["id"]
        self.route, self.page = f"campaigns/{self.id}/", f"/campaigns/{self.id}/"
        self.code = self.add("invites")["code"]
        for player in players:
            done(player, "post", f"invites/{self.code}/accept/")

    def add(self, what, by=None, **body):
        return done(by or self.gm, "post", f"{self.route}{what}/", **body)

    def tries(self, what, by=None, **body):
        return call(by or self.gm, "post", f"{self.route}{what}/", **body)

    def list(self, what, by=None):
        return results(by or self.gm, f"{self.route}{what}/")

    def set(self, **settings):
        return done(self.gm, "patch", self.route, **settings)

    def rule(self, **rules):
        return done(self.gm, "patch", f"{self.route}house-rules/", **rules)

    def hero(self, player, name="Kestrel", approved=True, **fields):
        hero = Remote.create(player, system=self.system, name=name, campaign=self.id, status="ready", **fields)
        if approved:
            assert hero.by(self.gm).post("approve/").status_code == 200
        return hero

    def mission(self, *signed_up, **plan):
        """Gives its route."""
        route = f"missions/{self.add('missions', **{'name': 'Salt Road', 'level': 2, **plan})['id']}/"
        for hero in signed_up:
            done(hero.client, "post", f"{route}signups/", character=hero.id)
        return route

    def award(self, *heroes, **reward):
        return self.add("awards", characters=[hero.id for hero in heroes], reason="Well played", **reward)


def earned(hero):
    character = hero.read()
    return character["build"]["exp"], character["money"]


def problem_paths(hero):
    return sorted(problem["path"] for problem in hero.read()["sheet"]["problems"])
