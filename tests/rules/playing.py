"""Plays a character through the pure rules, with dice that the test names."""

from rules.documents import merge
from rules.play.actions import Intent
from rules.play.actors import Combatant
from rules.play.offers import Offer
from rules.play.playbook import act, action_named
from rules.play.rolling import Dice
from rules.registry import games


def no_more_dice(sides):
    raise AssertionError(f"The action wanted a d{sides} that the test didn't give.")


def intent(action, answers):
    numbers = {key: value for key, value in answers.items() if isinstance(value, int)}
    return Intent(action=action, numbers=numbers, choices={key: answers[key] for key in answers.keys() - numbers})


class Player:
    def __init__(self, system, house_rules=None, **document):
        self.game = games()[system]
        self.ruleset = self.game.ruleset(house_rules)
        self.playbook = self.game.playbook(self.ruleset)
        self.money = 0
        self.character = self.game.parse({})
        self.apply(document)

    def apply(self, patch):
        self.character = self.game.parse(merge(self.character.document(), patch))
        self.sheet = self.game.evaluate(self.character, self.ruleset)

    @property
    def combatant(self):
        return Combatant(str(id(self)), self.character, self.sheet)

    @property
    def pools(self):
        return {key: pool.current for key, pool in self.sheet.pools.items()}

    @property
    def statuses(self):
        return {active.status: active.rounds for active in self.character.play.statuses.values()}

    def offer(self, key, **answers):
        action = action_named(self.playbook, self.combatant, key)
        return Offer.of(self.playbook, self.combatant, action, action.answers(intent(key, answers)))

    def do(self, key, *faces, target=None, source=no_more_dice, **answers):
        players = [self, target] if target else [self]
        changes = act(self.playbook, [each.combatant for each in players], intent(key, answers), Dice(source, faces))
        for each in players:
            each.money += changes.money[each.combatant.id]
            each.apply(changes.patches[each.combatant.id])
        return changes.report

    def take(self, damage):
        return self.do(f"pool.{self.playbook.health}", amount=-damage)
