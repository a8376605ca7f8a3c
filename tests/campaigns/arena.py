from campaigns.access import enter
from campaigns.encounters.stepping import stepping
from campaigns.models import Encounter
from tests.campaigns.calls import call, done

# Its Bite always lands on Evasion 10, and a 20 would be critical.
OGRE = {"hp": 100, "evasion": 12, "initiative": 5, "attacks": {"bite": {"name": "Bite", "damage": 30, "accuracy": 20}}}
JAB = {"attacks": {"jab": {"name": "Jab"}}, "stats": {"strength": 20}}


class Arena:
    """An encounter, with its combatants known by name."""

    def __init__(self, hall, *npcs, **asked):
        self.hall, self.gm = hall, hall.gm
        self.route = f"encounters/{hall.add('encounters', **asked)['id']}/"
        for npc in npcs:
            self.post("combatants/", npc=npc)

    def read(self, by=None):
        return done(by or self.gm, "get", self.route)

    def post(self, route, by=None, **body):
        return done(by or self.gm, "post", self.route + route, **body)

    def units(self, by=None):
        return {each["name"]: each for each in self.read(by)["combatants"]}

    def id(self, name):
        return self.units()[name]["id"]

    def tries(self, name, route, by=None, method="post", **body):
        if "targets" in body:
            body["targets"] = [self.id(each) for each in body["targets"]]
        return call(by or self.gm, method, f"{self.route}combatants/{self.id(name)}/{route}", **body)

    def does(self, name, route, by=None, method="post", **body):
        reply = self.tries(name, route, by, method, **body)
        assert reply.status_code == 200, reply.json()
        return reply.json()

    def set(self, name, **fields):
        return self.does(name, "", method="patch", **fields)

    def start(self, first_to_last=()):
        """On the line, everyone stands together. The turn is passed on until the first has it."""
        self.post("start/")
        for name in () if self.read()["board"] else self.units():
            self.set(name, position=1)
        for place, name in enumerate(first_to_last):
            self.set(name, initiative=-place)
        while first_to_last and (self.turn() != first_to_last[0] or self.read()["round"] == 1):
            assert self.read()["round"] < 4, f"{first_to_last[0]} never gets a turn."
            self.end_turn()
        return self

    def turn(self, by=None):
        shown = self.read(by)
        return next((each["name"] for each in shown["combatants"] if each["id"] == shown["turn"]), None)

    def end_turn(self):
        self.does(self.turn(), "end-turn/")
        return self.turn()

    def row(self):
        return Encounter.objects.get(pk=self.route.split("/")[1])

    def access(self):
        return enter(self.gm.user, self.hall.id)

    def stepping(self):
        return stepping(self.access(), self.row())

    def happen(self, name, effect, target=None):
        """Applies an effect as the rules might, and stores it as a step."""
        with self.stepping() as opened:
            opened.battle.happen(self.id(name), "Trick", effect, target and self.id(target))

    def health(self, name):
        return next(iter(self.units()[name]["pools"].values()))["current"]
