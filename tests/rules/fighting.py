"""Fights a battle through the pure rules, with dice that the test names."""

from random import Random

from rules.battle.actions import Plan, declare, defend, move
from rules.battle.battle import Battle
from rules.battle.forecast import Forecast, Tally
from rules.battle.tactic import play_turn
from rules.registry import games
from rules.validation import parse
from tests.rules.playing import intent


class Fight:
    """Units are known by their names. Each is a character's document, or `{"block": ..., "kind"?: ...}`."""

    def __init__(self, system, party, foes, house_rules=None, seed=1, ruleset=None):
        self.game, self.faces, random = games()[system], [], Random(seed)
        ruleset = ruleset or self.game.ruleset(house_rules)

        def source(sides):
            return self.faces.pop(0) if self.faces else random.randint(1, sides)

        self.battle = Battle(self.game, self.game.battle_rules(self.game.playbook(ruleset)), source)
        self.state = self.battle.state
        for side, units in (("party", party), ("foes", foes)):
            for name, document in units.items():
                rules = ruleset
                if "block" in document:
                    block = parse(self.game.stat_blocks[document.get("kind", "stat-block")], document["block"])
                    document, rules = block.character(ruleset), block.own_rules(ruleset)
                self.battle.add(name, side, self.game.parse(document | {"name": name}), rules)

    def start(self, *order, together=True):
        """`order` overrides initiative. With `together`, everyone stands on one position."""
        self.battle.start()
        for unit in self.state.units.values():
            unit.position = 1 if together else unit.position
        if order:
            for name, unit in self.state.units.items():
                unit.initiative, unit.last_turn = -order.index(name) if name in order else -99, 0
            self.state.turn = None
            self.battle.resume()
        return self

    def pools(self, name):
        return {key: pool.current for key, pool in self.battle[name].sheet.pools.items()}

    def health(self, name):
        return self.battle.health(name)

    def statuses(self, name):
        return {active.status: active.rounds for active in self.battle[name].character.play.statuses.values()}

    def plan(self, name, key, *targets, **answers):
        return Plan.of(self.battle, name, intent(key, answers), targets)

    def do(self, name, key, *targets, faces=(), **answers):
        """`faces` are the next that the server rolls. Gives the latest report."""
        self.faces[:] = faces
        declare(self.battle, name, intent(key, answers), targets)
        return self.battle.log[-1].report if self.battle.log else None

    def defend(self, name, choice, faces=()):
        self.faces[:] = faces or self.faces
        defend(self.battle, name, choice)
        return self.battle.log[-1].report

    def move(self, name, to):
        move(self.battle, name, to)

    def end_turn(self):
        self.battle.end_turn()
        return self.state.turn

    def play_out(self, most_rounds=50):
        """With the forecast's tactic, but rolling every die. Says whether the party won."""
        for unit in self.state.units.values():
            unit.auto_defend = True
        self.battle.start()
        while self.battle.standing("party") and self.battle.standing("foes") and self.state.round <= most_rounds:
            play_turn(self.battle, self.state.turn)
            self.battle.end_turn()
        return not self.battle.standing("foes")

    def forecast(self, fights=1000, seed=1):
        forecast, tally = Forecast(self.battle), Tally()
        for _ in range(fights):
            forecast.fight(seed, tally)
        return tally
