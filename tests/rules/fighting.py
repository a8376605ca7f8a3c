"""Fights a battle through the pure rules, with dice that the test names."""

from random import Random

from rules.battle.actions import Plan, declare, defend, move
from rules.battle.battle import Battle
from rules.battle.forecast import Forecast, Tally, play_out
from rules.battle.judgements import judge
from rules.battle.tactic import play_turn
from rules.registry import games
from rules.validation import parse
from tests.rules.playing import intent


class Fight:
    """Units are known by their names. Each is a character's document, or `{"block": ..., "kind"?: ...}`."""

    def __init__(self, system, party, foes, house_rules=None, seed=1, ruleset=None, board=None):
        self.game, self.faces, random = games()[system], [], Random(seed)
        ruleset = ruleset or self.game.ruleset(house_rules)

        def source(sides):
            return self.faces.pop(0) if self.faces else random.randint(1, sides)

        self.battle = Battle(self.game, self.game.battle_rules(self.game.playbook(ruleset)), source)
        self.state = self.battle.state
        self.state.board = board
        for side, units in (("party", party), ("foes", foes)):
            for name, document in units.items():
                rules, temperament = ruleset, None
                if "block" in document:
                    block = parse(self.game.stat_blocks[document.get("kind", "stat-block")], document["block"])
                    document, rules = block.character(ruleset), block.own_rules(ruleset)
                    temperament = block.temperament
                self.battle.add(name, side, self.game.parse(document | {"name": name}), rules, temperament=temperament)

    def start(self, *order, together=True):
        """`order` overrides initiative. With `together`, everyone on the line stands on one position."""
        self.battle.start()
        for unit in self.state.units.values():
            unit.position = 1 if together and not self.state.board else unit.position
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

    def position(self, name):
        return self.state.units[name].position

    def place(self, **positions):
        for name, position in positions.items():
            self.state.units[name].position = position
        return self

    def judge(self, choice, faces=()):
        """Answers the oldest question that waits for the GM."""
        self.faces[:] = faces or self.faces
        judge(self.battle, self.state.judgements[0].number, choice)
        return self.battle.log[-1].report

    def autoplay(self, name):
        """Plays a turn with the tactic, without ending it. Gives the titles of what it logged."""
        logged = len(self.battle.log)
        play_turn(self.battle, name)
        return [entry.report.title for entry in self.battle.log[logged:]]

    def play_out(self, most_rounds=50):
        """Plays to the end with the tactic, and says whether the party won."""
        for unit in self.state.units.values():
            unit.auto_defend = True
        play_out(self.battle, most_rounds)
        return not self.battle.standing("foes")

    def forecast(self, fights=100, seed=1):
        forecast, tally = Forecast(self.battle), Tally()
        for _ in range(fights):
            forecast.fight(seed, tally)
        return tally
