"""The abilities that act on other combatants: Steal, Train, Hijack, Monster Skill and Astral Pact."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from rules.arithmetic import round_up
from rules.battle.battlefield import Battlefield
from rules.battle.state import Judgement
from rules.dice import MAX_POOL
from rules.dice_pools import SIDES
from rules.fields import MAX_NAME
from rules.gear import belongings
from rules.play.actions import Action, Answers, Odds
from rules.play.actors import Actor, Scene
from rules.play.trade import handed_over
from rules.saluna.actions.abilities import SKILLS, RollAbility, UseAbility
from rules.saluna.actions.areas import reach_all
from rules.saluna.catalog.effects import Dice, Effect
from rules.saluna.catalog.types import Ability
from rules.saluna.combat.areas import Spread, only
from rules.saluna.combat.damage import fell
from rules.saluna.combat.dice import Rerolls
from rules.saluna.combat.effects import AppliedEffect
from rules.saluna.combat.fighter import Fighter, end_statuses, is_down
from rules.saluna.combat.mastery import MARKED
from rules.saluna.house_rules import SalunaRules
from rules.saluna.sheet.pools import AVATAR, HEALTH
from rules.wording import counted

NOTHING, CREDITS, TRAINED = "nothing", "credits", "trained"
# Ruling: steal.
MOST_OFFERED, CREDITS_A_LEVEL = 8, 5
# Ruling: hijack.
EXPLOSION = Effect(burst=1, damage=Dice(count=2, sides=SIDES), element="fire")


# Book: Steal.
class Steal(RollAbility):
    def attempt(self, scene: Scene, answers: Answers) -> None:
        super().attempt(scene, answers)
        if not (scene.report.success and scene.target):
            return
        victim = Fighter(scene.target.combatant, self.user.rules)
        carried = (each for each in victim.gear.values() if each.kind != "stat-block" and each.entry.quantity)
        offered = dict(enumerate(sorted(carried, key=lambda each: each.equipped)[:MOST_OFFERED], 1))
        choices = {str(place): each.name for place, each in offered.items()}
        if not victim.character.build.race:
            choices[CREDITS] = f"{CREDITS_A_LEVEL} credits for each of their levels"
        gear_ids = {str(place): each.id for place, each in offered.items()}
        scene.ask_gm("steal", self.name, "What is stolen?", {**choices, NOTHING: "Nothing"}, **gear_ids)


def steal(scene: Scene, judgement: Judgement, choice: str, rules: SalunaRules) -> None:
    victim = scene.target
    if victim is None or choice == NOTHING:
        return
    if choice == CREDITS:
        scene.actor.money += (credits := CREDITS_A_LEVEL * victim.sheet["level"])
        scene.say(f"That is {counted(credits, 'credit')}.", numbers_of=[victim])
    elif thing := belongings(victim.gear, rules.items).get(str(judgement.details[choice])):
        scene.actor.gain(handed_over(thing, 1), stacks=thing.kind == "item")
        if thing.entry.quantity > 1:
            victim.change_gear(thing.id, quantity=thing.entry.quantity - 1)
        else:
            del victim.gear[thing.id]
    else:
        scene.say("It is gone already.")


def _say_side(scene: Scene, field: Battlefield, creature: Actor[Any]) -> None:
    unit = field.unit(creature.id)
    scene.say(f"{creature.character.name} now fights for {unit.team or f'the {unit.side}'}.")


def _let_go(scene: Scene, field: Battlefield, creature: Actor[Any]) -> None:
    field.change_unit(creature.id, side="party" if field.unit(creature.id).side == "foes" else "foes", controller=None)
    _say_side(scene, field, creature)


def _take_over(scene: Scene, field: Battlefield, creature: Actor[Any]) -> bool:
    """Bring a foe to the actor's side. One who was won over before only goes home, which gives False."""
    is_freed = field.unit(creature.id).controller is not None
    own = field.unit(scene.actor.id)
    field.change_unit(creature.id, side=own.side, team=own.team, controller=None if is_freed else scene.actor.id)
    _say_side(scene, field, creature)
    return not is_freed


# Book: Train.
# Ruling: train.
class Train(RollAbility):
    def attempt(self, scene: Scene, answers: Answers) -> None:
        field, creature, catalog = scene.battlefield, scene.target, self.user.catalog
        assert field
        assert creature
        earlier = self.user.character.play.trained
        if earlier and earlier in field and field.unit(earlier).controller == scene.actor.id:
            end_statuses(scene, field.actor(earlier), catalog, lambda status: status.key == TRAINED)
            _let_go(scene, field, field.actor(earlier))
        super().attempt(scene, answers)
        scene.actor.write(("play", "trained"), None)
        if scene.report.success and _take_over(scene, field, creature):
            scene.actor.write(("play", "trained"), creature.id)
            creature.add_status(TRAINED, None)
        elif scene.report.success:
            end_statuses(scene, creature, catalog, lambda status: status.key == TRAINED)

    @staticmethod
    def obstacle_at(target: Fighter) -> str:
        return "Only a creature can be trained." if target.is_machine or target.character.build.race else ""


# Book: Hijack.
class Hijack(RollAbility):
    def attempt(self, scene: Scene, answers: Answers) -> None:
        field, machine = scene.battlefield, scene.target
        assert field
        assert machine
        super().attempt(scene, answers)
        if scene.report.success:
            _take_over(scene, field, machine)
        else:
            fell(scene, machine, self.user.rules)
            choices = {"yes": f"Yes: {EXPLOSION.damage} fire to all within 1 space", "no": "No"}
            scene.ask_gm("hijack", self.name, "Does the wrecked machine explode?", choices)

    @staticmethod
    def obstacle_at(target: Fighter) -> str:
        return "" if target.is_machine else "Only a machine can be hijacked. Its stat block needs the Machine trait."


def explode(scene: Scene, judgement: Judgement, choice: str, rules: SalunaRules) -> None:
    field, machine = scene.battlefield, scene.target
    if field and machine and choice == "yes":
        for key in field.around(machine.id, EXPLOSION.burst):
            blast = scene.aimed_at(field.actor(key))
            AppliedEffect(EXPLOSION, rules).reach(blast, blast.target)
            scene.retell(field.unit(key).name, blast)


# Book: Monster Skill.
class Mark(UseAbility):
    """Its EXP comes when something is borrowed, so the mark itself needs no GM."""

    def __init__(self, user: Fighter, ability: Ability) -> None:
        super().__init__(user, ability)
        self.needs_gm = False

    def perform(self, scene: Scene, answers: Answers) -> None:
        field, marker = scene.battlefield, scene.actor.id
        assert field
        assert scene.target
        for key in field.state.units:
            if any(each.status == MARKED for each in field.combatant(key).character.play.statuses.values()):
                field.actor(key).end_statuses(lambda active: (active.status, active.choice) == (MARKED, marker))
        scene.target.add_status(MARKED, None, choice=marker)
        scene.conclude("Marked", success=True)


# Book: Astral Pact.
# Ruling: astral-pact.
class Summon(UseAbility):
    verb = "Summon"

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {AVATAR: 1}

    def perform(self, scene: Scene, answers: Answers) -> None:
        avatars = {key: each.name for key, each in self.user.catalog.elements.items() if each.steel_arts}
        scene.ask_gm("astral-pact", self.name, "Which element's avatar answers?", {**avatars, NOTHING: "None"})
        scene.conclude("Called")


def summon(scene: Scene, judgement: Judgement, choice: str, rules: SalunaRules) -> None:
    field, summoner = scene.battlefield, scene.actor
    if choice == NOTHING or is_down(summoner) or not (field and summoner.id in field):
        if AVATAR in summoner.pools:
            summoner.refill(AVATAR)
        return
    name, mind = (
        f"{rules.catalog.elements[choice].name} Avatar"[:MAX_NAME],
        min(max(summoner.sheet["mind"], 1), MAX_POOL),
    )
    block = {
        "origin": "Avatar",
        "level": summoner.sheet["level"],
        "health": max(round_up(Fraction(summoner.sheet[HEALTH], 2)), 1),
        **dict.fromkeys(("power", "toughness", "mind"), mind),
        "speed": 2,
        "element": choice,
        "weapons": {"w1": {"name": name, "power": 0}},
        "abilities": {"a1": {"ability": "steel-arts", "element": choice}},
    }
    field.summon(summoner.id, name, block)


def avatar_of(field: Battlefield, summoner: str) -> str | None:
    return next((key for key in field.summons_of(summoner) if field.is_standing(key)), None)


# Ruling: astral-pact.
class AstralFlow(Action):
    """Its answers have the `avatar`, a fighter, while one stands."""

    key, name, group = "astral-flow", "Astral Flow", SKILLS
    description = "Your avatar deals a d6 of its element for each point of its Mind to every foe, and then leaves."

    def __init__(self, user: Fighter) -> None:
        self.user = user

    def obstacle(self, answers: Answers) -> str:
        return "Summon an avatar first." if self.user.held(AVATAR) else ""

    def applied(self, avatar: Fighter) -> AppliedEffect:
        damage = Dice(count=max(avatar.dice("mind"), 1), sides=SIDES)
        effect = Effect(damage=damage, element=avatar.character.build.element)
        return AppliedEffect(effect, self.user.rules, rerolls=Rerolls.of(self.user))

    def odds(self, answers: Answers, defender: Fighter | None = None) -> Odds | None:
        avatar = answers.get("avatar")
        return self.applied(avatar).odds({1: Fraction(1)}, defender) if avatar else None

    # Ruling: walls.
    def spread(self, field: Battlefield, targets: Sequence[str], answers: Answers) -> Spread:
        return only(field, field.foes(self.user.id, field.length))

    def perform(self, scene: Scene, answers: Answers) -> None:
        field, avatar = scene.battlefield, answers["avatar"]
        assert field
        applied = self.applied(avatar)
        reach_all(scene, self, answers, self.spread, lambda each, _: applied.reach(each, each.target))
        scene.say(f"{avatar.character.name} leaves.")
        field.dismiss(avatar.id)


OWN_ACTIONS = {"steal": Steal, "train": Train, "hijack": Hijack, "monster-skill": Mark, "astral-pact": Summon}
JUDGEMENTS = {"steal": steal, "hijack": explode, "astral-pact": summon}
