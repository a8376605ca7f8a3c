"""Buying an ability, at a table that charges for them."""

from collections.abc import Iterator

from rules.options import Choice
from rules.play.actions import Action, Answers, Prompt
from rules.play.actors import Scene
from rules.saluna.actions.levels import PROGRESS
from rules.saluna.character import Training
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.abilities import price_of
from rules.wording import counted


class BuyAbility(Action):
    key, name, group, verb = "learn", "A new ability", PROGRESS, "Buy"
    rolls, any_time = False, True

    def __init__(self, user: Fighter, choices: list[Choice]) -> None:
        self.user, self.asks = user, [Prompt("ability", "Ability", choices[0].value, choices)]
        self.stock = counted(user.rules.house.ability_price, "credit")
        self.description = "Paid once. Setting it aside and taking it up again are free."

    def perform(self, scene: Scene, answers: Answers) -> None:
        ability = self.user.catalog.abilities[answers["ability"]]
        has_room = self.user.sheet.budgets["equipment_slots"].left > 0
        scene.actor.money -= price_of(ability, self.user.rules)
        scene.actor.write(("build", "abilities", ability.key), Training(equipped=has_room).document())
        scene.conclude(ability.name)
        if not has_room:
            scene.say("Every slot is full, so it is set aside until you free one.")


def learning(user: Fighter) -> Iterator[Action]:
    if not user.rules.house.ability_price:
        return
    choices = [
        Choice(key, ability.name)
        for key, ability in user.catalog.abilities.items()
        if key not in user.repertoire.trainings and not user.repertoire.unmet(key) and price_of(ability, user.rules)
        if key not in user.rules.retired
    ]
    if choices:
        yield BuyAbility(user, choices)
