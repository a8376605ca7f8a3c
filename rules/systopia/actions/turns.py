"""Jumping, fleeing, and lowering a shield that is being kept up."""

from collections.abc import Iterator, Mapping, Sequence

from rules.play.actions import Answers
from rules.play.actors import Scene
from rules.systopia.actions.base import SystopiaAction
from rules.systopia.actions.prompts import DESTINATION
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.movement import TUMBLE_DC, go_towards, jump, require_a_way, tumbles
from rules.systopia.combat.targets import foes_at_hand
from rules.systopia.sheet.attacks import CLOSE

# Ruling: fleeing.
FLEEING_TP = 4
WORLD_TRIPS = "uses.world_trips"


class Moving(SystopiaAction):
    group = "Moving"
    doings: Sequence[str] = ("moving",)

    def __init__(self, user: Fighter) -> None:
        self.user = user


# Ruling: jumping.
class Jump(Moving):
    key, name, asks = "jump", "Jump", (DESTINATION,)
    description = "A Jump check carries you a space for every 5 that it comes to."

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"tp": 1}

    def perform(self, scene: Scene, answers: Answers) -> None:
        require_a_way(scene, self.user, answers["to"] or None)
        spaces = jump(scene, self.user, [0] * self.user.value("jumps", 1))
        scene.conclude(go_towards(scene, answers["to"], spaces))


# Ruling: fleeing.
class Flee(Moving):
    key, name, verb = "flee", "Flee", "Flee"
    description = f"Leave the fight. With a foe at close range, it takes a Tumble check of DC {TUMBLE_DC}."

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"tp": FLEEING_TP}

    def perform(self, scene: Scene, answers: Answers) -> None:
        user, field = self.user, scene.battlefield
        require_a_way(scene, user, None)
        if field and foes_at_hand(field, user.id, CLOSE, user.rules) and not tumbles(scene, user):
            scene.conclude("Cut off", success=False)
            return
        _leave(scene, "Gets away")


# Book: Abilities.
class TravelToTheDarkWorld(Moving):
    key, name, verb, rolls, doings = "flee.dark-world", "Cross to the Dark World", "Cross", False, ()
    description = "Leave the fight, whoever is in the way."

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {"tp": 1, WORLD_TRIPS: 1}

    def perform(self, scene: Scene, answers: Answers) -> None:
        _leave(scene, "Gone to the Dark World")


def _leave(scene: Scene, words: str) -> None:
    if scene.battlefield:
        scene.battlefield.flee(scene.actor.id)
    scene.conclude(words, success=True)


# Ruling: keeping-a-shield-up.
class LowerShield(SystopiaAction):
    key, name, group, verb, rolls = "lower-shield", "Lower your shield", "Abilities", "Lower", False
    description = "Stop paying SP to keep it up."

    def __init__(self, user: Fighter) -> None:
        self.user = user

    def perform(self, scene: Scene, answers: Answers) -> None:
        note(scene.actor, shield_up=None)
        scene.conclude("Lowered")


def turn_actions(user: Fighter) -> Iterator[SystopiaAction]:
    if user.notes.shield_up:
        yield LowerShield(user)
    yield Jump(user)
    yield Flee(user)
    if WORLD_TRIPS in user.sheet.pools:
        yield TravelToTheDarkWorld(user)
