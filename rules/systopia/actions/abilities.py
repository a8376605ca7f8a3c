"""The abilities that are used as actions.

Book: Abilities.
"""

from collections.abc import Iterator, Mapping, Sequence

from rules.battle.battle_rules import Aim
from rules.play.actions import Answers, Odds
from rules.play.actors import Scene
from rules.systopia.actions.attacks import moves_at
from rules.systopia.actions.base import SystopiaAction
from rules.systopia.actions.prompts import DEFENSE, EVASION, SAVE, aiming_prompts
from rules.systopia.character import Attack
from rules.systopia.combat.attacking import Attacking, is_friendly, make_random_move, odds_of, outcomes
from rules.systopia.combat.checks import REROLLS
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.items import gain_random_items
from rules.systopia.combat.mimicry import MIMIC, copyable
from rules.systopia.combat.moves import Move
from rules.systopia.sheet.attacks import CLOSE
from rules.wording import listed

CRAZY_USES, ARENA_ITEMS, MIMIC_USES = "uses.crazy_uses", "uses.arena_items", "uses.mimic_uses"
# Ruling: abilities-as-actions.
ABILITY_TP = 1
# Ruling: item-finder.
NEAR_DEATH = 4
"""A foe is near death with one part in this many of their HP."""


class UseAbility(SystopiaAction):
    group = "Abilities"
    doings: Sequence[str] = ("aiding",)

    def __init__(self, user: Fighter) -> None:
        self.user = user

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"tp": ABILITY_TP}


class Crazy(UseAbility):
    key, name, doings = "crazy", "Crazy", ("attacking",)
    description = "A die picks one of the attacks that you could make, and you pay for that one."

    def __init__(self, user: Fighter) -> None:
        super().__init__(user)
        self.figures = [user.sheet.stats["crazy_accuracy"]]
        self.asks = [EVASION, SAVE, DEFENSE, *aiming_prompts(user, rolls_to_hit=True)]

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {CRAZY_USES: 1}

    def obstacle(self, answers: Answers) -> str:
        return "" if self._possible(answers) else "You have no attack that you can pay for, and that reaches."

    def aim(self, answers: Answers) -> Aim | None:
        return Aim("foe", None if self._possible({"distance": CLOSE + 1}) else CLOSE)

    def target_obstacle(self, answers: Answers, target: Fighter) -> str:
        return self.obstacle(answers)

    def hostile_moves(self, answers: Answers) -> Sequence[Move]:
        return [face for move in self._possible(answers) for face in outcomes(self.user, move) if face]

    def odds(self, answers: Answers) -> Odds | None:
        return odds_of(self.user, self._possible(answers), self._wild(answers))

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.aimed = [(actor, self._wild(own)) for actor, own in scene.aimed]
        make_random_move(scene, Fighter(scene.actor, self.user.rules), self._possible(answers), self._wild(answers))

    def _possible(self, answers: Answers) -> list[Move]:
        return [move for move in moves_at(self.user, answers) if not is_friendly(self.user, move)]

    def _wild(self, answers: Answers) -> Answers:
        return {**answers, "to_hit": self.user.sheet["crazy_accuracy"]}


# Ruling: lucky.
class RerollSaves(UseAbility):
    key, name, rolls, any_time = "lucky", "Lucky: reroll failed saves", False, True
    description = "While this is on, each save that you fail in this fight spends a reroll."

    def __init__(self, user: Fighter) -> None:
        super().__init__(user)
        self.verb = "Switch off" if user.notes.lucky_saves else "Switch on"

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {}

    def perform(self, scene: Scene, answers: Answers) -> None:
        note(scene.actor, lucky_saves=None if self.user.notes.lucky_saves else True)
        scene.conclude("Switched off" if self.user.notes.lucky_saves else "Switched on")


class Mimic(UseAbility):
    key, name, verb, rolls = MIMIC, "Mimic", "Copy", False
    description = "Copy a foe's main attack or ability. The GM says which that is."

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"tp": ABILITY_TP, MIMIC_USES: 1}

    def aim(self, answers: Answers) -> Aim | None:
        return Aim("foe")

    def target_obstacle(self, answers: Answers, target: Fighter) -> str:
        return "" if target.id != self.user.id and copyable(target) else "They have nothing to copy."

    def perform(self, scene: Scene, answers: Answers) -> None:
        choices = copyable(Fighter(scene.target, self.user.rules)) if scene.target else {}
        scene.ask_gm(MIMIC, self.name, "Which is the foe's main attack or ability?", choices)
        scene.conclude("Copied")


class CallAnItem(UseAbility):
    key, name = "stadium-fan", "Stadium Fan"
    description = "Call a random item in from the arena."

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"tp": ABILITY_TP, ARENA_ITEMS: 1}

    def perform(self, scene: Scene, answers: Answers) -> None:
        found = gain_random_items(scene, scene.actor, 1, "Which item", self.user.rules, for_a_fight=True)
        scene.conclude(f"The arena sends: {found}")


class DetectItems(UseAbility):
    key, name, verb, rolls = "detect-items", "Detect items", "Use", False
    description = "Learn which foes carry items."

    def perform(self, scene: Scene, answers: Answers) -> None:
        field = scene.battlefield
        if field is None:
            scene.conclude("You can tell which foes carry items")
            return
        foes = [Fighter.on(field, key, self.user.rules) for key in field.foes(self.user.id)]
        carriers = [
            foe.character.name
            for foe in foes
            if any(each.kind == "item" and each.uses_left for each in foe.traits.gear.values())
        ]
        scene.conclude(f"Carrying items: {listed(carriers) or 'nobody'}")


# Ruling: item-finder.
class ItemAttack(UseAbility):
    key, name, doings = "item-attack", "Item Attack", ("attacking", "choosing_attacks")
    description = "Strike a foe with a quarter of their HP or less. If that fells them, they become an item."

    def __init__(self, user: Fighter) -> None:
        super().__init__(user)
        self.move = user.traits.designed(self.key, Attack(name=self.name, uses="mental"), None)
        self.asks = [EVASION, DEFENSE, *aiming_prompts(user, rolls_to_hit=True)]

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"tp": max(self.move.numbers["tp"], 1)}

    def aim(self, answers: Answers) -> Aim | None:
        return Aim("foe", CLOSE)

    def target_obstacle(self, answers: Answers, target: Fighter) -> str:
        return "" if 0 < NEAR_DEATH * target.pool("hp") <= target.sheet["hp"] else "They aren't near death."

    def hostile_moves(self, answers: Answers) -> Sequence[Move]:
        return [self.move]

    def odds(self, answers: Answers) -> Odds | None:
        return odds_of(self.user, [self.move], answers)

    def perform(self, scene: Scene, answers: Answers) -> None:
        target, rules = scene.target, self.user.rules
        Attacking(scene, Fighter(scene.actor, rules), self.move, {}).make(answers)
        if target and not target.pools["hp"] and not target.character.play.notes.looted:
            note(target, looted=True)
            scene.say(f"They turn into an item: {gain_random_items(scene, scene.actor, 1, 'Which item', rules)}.")


def ability_actions(user: Fighter) -> Iterator[UseAbility]:
    pools = user.sheet.pools
    for pool, action in ((CRAZY_USES, Crazy), (REROLLS, RerollSaves), (MIMIC_USES, Mimic), (ARENA_ITEMS, CallAnItem)):
        if pool in pools:
            yield action(user)
    if user.value("finds_items") > 1:
        yield DetectItems(user)
    if user.value("item_attack") > 0:
        yield ItemAttack(user)
