"""The attack, each ability that changes how it is rolled, and a Ryth's breath."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, Self

from rules.battle.battlefield import Battlefield
from rules.dice_pools import DicePool
from rules.gear import Belonging
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Actor, Scene
from rules.play.items import UseItem
from rules.saluna.actions.areas import reach_all
from rules.saluna.actions.prompts import LUCK, MOST_TYPED_DICE, WEAKNESS, blink_prompt, has_luck, is_weak, miss_chance
from rules.saluna.actions.spells import Cast, spells_for_weapon
from rules.saluna.catalog.effects import Dice, Effect, titled
from rules.saluna.catalog.modifiers import ROLLED_PERIMETERS
from rules.saluna.catalog.types import Thrown
from rules.saluna.character import SalunaGearEntry
from rules.saluna.combat.areas import Spread, cone_towards
from rules.saluna.combat.attack import AttackRoll, Blow, Clash, odds_of
from rules.saluna.combat.defence import DEFENCE, EVADE, evade, offer_counter
from rules.saluna.combat.dice import Rerolls
from rules.saluna.combat.effects import AppliedEffect
from rules.saluna.combat.fighter import Fighter, is_down
from rules.saluna.combat.mastery import lend
from rules.saluna.combat.statuses import give_status, usual_turns
from rules.saluna.sheet.gear import DUAL_GRASP, ammunition_in, shots_in
from rules.saluna.sheet.pools import BLOODLETTING, BREATH, SURE_SHOT
from rules.sheet import Stat
from rules.wording import listed, number

ATTACKS = "Attacks"
TOUGHNESS = Prompt(
    "toughness", "Their Toughness", 2, least=0, most=MOST_TYPED_DICE, shared=True, target_stat="toughness"
)
DEFENSE_BONUS = Prompt(
    "defense_bonus", "Their bonus", 0, least=-100, most=100, shared=True, target_stat="defense_bonus"
)
ARMOR = Prompt("armor", "Their Toughness from armour", 0, least=0, most=MOST_TYPED_DICE)
PERIMETER = Prompt("perimeter", "Break their", "power", [Choice(key, titled(key)) for key in ROLLED_PERIMETERS])
NO_SPELL = "none"
EVADED = Odds(Fraction(), Fraction(), {0: Fraction(1)}, chance_of="to hit")


@dataclass(frozen=True)
class AttackStyle:
    rolls: tuple[str, ...] = ("power",)
    """The perimeter for each roll."""
    defended: bool = True
    takes: Literal["melee", "ranged"] | None = None
    charged: bool = False
    breaks: bool = False
    shoots: bool = True
    """It spends ammunition, if the weapon takes any."""
    pairs: bool = False
    """With Dual Grasp, a second weapon repeats its rolls."""
    title: str = ""


PLAIN = AttackStyle()
# Book: Abilities.
STYLES = {
    "double-strike": AttackStyle(("power", "speed"), pairs=True),
    "bushido": AttackStyle(("toughness",), takes="melee", shoots=False),
    "eagle-eye-shot": AttackStyle(("speed",), defended=False, takes="ranged"),
    "stab-through": AttackStyle(("speed",), shoots=False, title="Stab Through: the foe behind"),
    "sure-shot": AttackStyle(charged=True),
    "perimeter-break": AttackStyle(breaks=True),
}


class Attack(Action):
    group = ATTACKS
    styles: Mapping[str, AttackStyle] = STYLES
    thrown: Belonging | None = None
    """The item that is the weapon, and is used up."""

    def __init__(self, user: Fighter, ability: str = "") -> None:
        self.user, self.ability, self.style = user, ability, self.styles.get(ability, PLAIN)
        loadout = user.abilities.loadout
        self.weapons, self.steel = loadout.weapons, user.abilities.steel
        self.pierces = bool(self.steel and self.steel.steel_pierces)
        if entry := user.catalog.abilities.get(ability):
            self.key, self.name = f"attack.{ability}", self.style.title or entry.name
            self.description = entry.description
        else:
            self.key, self.name = "attack", listed([weapon.name for weapon in self.weapons[:2]]) or "Bare hands"
            self.description = "Beat their total to deal the margin, plus the face of each critical die."
        paired = self.style.pairs and len(self.weapons) > 1 and user.knows(DUAL_GRASP)
        self.perimeters = self.style.rolls * (2 if paired else 1) * max(user.modified("attack_rolls", 1), 1)
        self.ammunition = loadout.ammunition if self.style.shoots else []
        self.shots = {kind: shots_in(user.gear, kind) for kind in self.ammunition}
        if self.shots:
            self.stock = listed([f"{number(shots)} {kind}" for kind, shots in self.shots.items()])
        self.spells = spells_for_weapon(user)
        self.asks = list(self._prompts())

    # Ruling: shuriken.
    @classmethod
    def throwing(cls, user: Fighter, belonging: Belonging, weapon: Thrown) -> Self:
        bonuses = {"power": weapon.power}
        in_hand = SalunaGearEntry(
            name=belonging.name, kind="weapon", equipped=True, bonuses=bonuses, range=weapon.range
        )
        attack, use = cls(user.swapping("weapon", in_hand)), UseItem(belonging)
        attack.key, attack.stock, attack.description, attack.thrown = use.key, use.stock, use.description, belonging
        attack.perimeters = attack.perimeters[: belonging.uses_left]
        return attack

    @cached_property
    def figures(self) -> list[Stat]:  # type: ignore[override]  # Only a page needs them, so a simulated fight skips them.
        (first, *others), stats = self.style.rolls, self.user.sheet.stats
        further = [stats[key] for key in (*others, "critical", "miss") if key in stats]
        return self.user.figures(first, self.user.bonus("attack_bonus", first)) + further

    def _prompts(self) -> Iterator[Prompt]:
        if self.style.defended:
            yield from (TOUGHNESS, DEFENSE_BONUS)
            if self.pierces and not self.user.in_battle:
                yield ARMOR
        yield from (blink_prompt(self.user), LUCK)
        if self.steel:
            yield WEAKNESS
        if self.style.breaks:
            yield PERIMETER
        if counters := self.user.held(BLOODLETTING):
            yield Prompt("counters", "Bloodletting counters", 0, least=0, most=counters)
        if self.spells:
            choices = [Choice(NO_SPELL, "None"), *(Choice(key, spell.name) for key, spell in self.spells.items())]
            yield Prompt("spell", "Spell on the weapon", NO_SPELL, choices)

    # Book: Sure Shot.
    @property
    def _charges(self) -> int:
        return self.user.held(SURE_SHOT) if self.style.charged else 0

    def costs(self, answers: Answers) -> Mapping[str, int]:
        costs = {BLOODLETTING: answers.get("counters", 0), SURE_SHOT: self._charges}
        return {pool: cost for pool, cost in costs.items() if cost}

    def obstacle(self, answers: Answers) -> str:
        return "Take aim first." if self.style.charged and not self._charges else self.weapon_obstacle()

    def weapon_obstacle(self) -> str:
        if self.style.takes and not self.user.abilities.loadout.wields(self.style.takes):
            return f"This takes a {self.style.takes} weapon."
        for kind, shots in self.shots.items():
            if shots < len(self.perimeters):
                return f"You have {'too few' if shots else 'no'} {kind}. Buy more, or put the weapon away."
        return ""

    def odds(self, answers: Answers, defender: Fighter | None = None) -> Odds | None:
        attack_rolls = self.attack_rolls(answers, defender)
        if (odds := odds_of(attack_rolls, defender)) is None:
            return None
        if self.style.breaks:
            return Odds(odds.chance, chance_of="to hit")
        return replace(Odds.of_attack(odds), chance_of="to hit at least once" if len(attack_rolls) > 1 else "to hit")

    def perform(self, scene: Scene, answers: Answers) -> None:
        aimed = [own for _, own in scene.aimed] or [answers]
        self._spend_ammunition(scene, sum(len(self.perimeters_at(own)) for own in aimed))
        scene.at_each_target(answers, self.strike)
        if self.ability:
            lend(scene, scene.actor, self.user.catalog.abilities[self.ability], self.user.rules)

    def perimeters_at(self, answers: Answers) -> Sequence[str]:
        """List the perimeter of each roll against one target."""
        return self.perimeters

    def defence_pool(self, answers: Answers, defender: Fighter | None) -> DicePool:
        if not self.style.defended:
            return DicePool(0)
        dice, bonus = answers["toughness"], answers["defense_bonus"]
        if self.pierces and defender:
            whole, pierced = defender.defence_pool("toughness"), defender.defence_pool("toughness", pierced=True)
            return DicePool(max(dice - whole.base + pierced.base, 0), bonus - whole.bonus + pierced.bonus)
        return DicePool(max(dice - answers.get("armor", 0), 0), bonus)

    def cover(self, answers: Answers) -> Fighter | None:
        """Find the ally who rolls the defence in the target's place."""
        return None

    def can_be_bashed(self, answers: Answers) -> bool:
        return True

    def attack_rolls(self, answers: Answers, defender: Fighter | None = None) -> list[AttackRoll]:
        user, defence = self.user, self.defence_pool(answers, defender)
        rerolls = (
            Rerolls.of(user, luck=has_luck(answers)),
            Rerolls.of(self.cover(answers) or defender, luck=user.is_lucky),
        )
        critical, charges, counters = user.sheet["critical"], max(self._charges, 1), answers.get("counters", 0)
        how = (
            miss_chance(user, answers),
            self.steel.key if self.steel else None,
            is_weak(answers),
            bool(self.weapons),
            self.steel is not None,
            self.style.breaks,
            self.can_be_bashed(answers),
        )
        rolls: list[AttackRoll] = []
        for perimeter in self.perimeters_at(answers):
            dice, bonus = user.pool(perimeter, "attack_bonus")
            bonus += 0 if rolls else counters
            rolls.append(AttackRoll(Clash(dice, defence.base, critical, bonus, defence.bonus, charges, *rerolls), *how))
        return rolls

    def strike(self, scene: Scene, answers: Answers) -> None:
        rules, target = self.user.rules, scene.target
        defender, cover = Fighter.now(target, rules) if target else None, self.cover(answers)
        guard = scene.battlefield.actor(cover.id) if cover and scene.battlefield else None
        attack_rolls = self.attack_rolls(answers, defender)
        blows = [
            roll.strike(scene, scene.actor, target, rules, guard) for roll in attack_rolls if not is_down(scene.actor)
        ]
        hits = sum(blow.hit for blow in blows)
        if hits and not (defender and self._is_lost_on(defender, attack_rolls[0])):
            self._after_a_hit(scene, answers, hits)
        if spell := self.spells.get(answers.get("spell", NO_SPELL)):
            Cast(self.user, spell).on_weapon(scene, hit=bool(hits))
        damage = sum(blow.damage for blow in blows)
        if not hits:
            result = "Missed"
        elif self.style.breaks:
            is_lost = defender and self._is_lost_on(defender, attack_rolls[0])
            result = "It has no effect" if is_lost else f"Broke their {titled(answers['perimeter'])}"
        elif len(attack_rolls) > 1:
            result = f"{hits} of {len(attack_rolls)} hit, for {number(damage)}"
        else:
            result = f"Hit for {number(damage)}"
        # A broken mask takes all the Health that its wearer had.
        fragile = [target] if hits and defender and defender.is_fragile else []
        scene.conclude(result, bool(hits), damage, numbers_of=fragile, otherwise="Hit")
        self.follow_through(scene, answers, blows, guard or target)

    def follow_through(self, scene: Scene, answers: Answers, blows: Sequence[Blow], guard: Actor[Any] | None) -> None:
        """Apply what comes after the blows. `guard` is whoever rolled against them."""
        if any(blow.hit for blow in blows):
            if self.steel and self.steel.steel_burst and not self.style.breaks:
                scene.say(self.steel.steel_arts)
            offer_counter(scene, guard, self.user.rules)

    # Ruling: immunity.
    def _is_lost_on(self, defender: Fighter, roll: AttackRoll) -> bool:
        return roll.is_shrugged_off(defender) or bool(defender.immune_by(roll.element))

    # Book: Perimeter Break.
    # Ruling: steel-gifts.
    def _after_a_hit(self, scene: Scene, answers: Answers, hits: int) -> None:
        rules = self.user.rules
        if self.style.breaks and scene.target:
            scene.target.add_status("broken", None, hits, answers["perimeter"], stacks=True)
        if self.steel and self.steel.steel_gives:
            status = rules.catalog.statuses[self.steel.steel_gives]
            give_status(scene, scene.target, status, usual_turns(status, rules), rules)

    # Ruling: ammunition.
    def _spend_ammunition(self, scene: Scene, shots_fired: int) -> None:
        if self.thrown:
            scene.actor.use_up(self.thrown, shots_fired)
        for kind in self.ammunition:
            owed = shots_fired
            for belonging in ammunition_in(self.user.gear, kind):
                if shots := min(owed, belonging.uses_left):
                    scene.actor.use_up(belonging, shots)
                    owed -= shots

    @classmethod
    def all_of(cls, user: Fighter) -> Iterator[Self]:
        yield cls(user)
        yield from (cls(user, ability) for ability in cls.styles if user.knows(ability))


class Charge(Action):
    """Spend an act on getting something ready."""

    verb, rolls = "Ready", False

    def __init__(self, user: Fighter, pool: str, name: str, description: str, group: str = ATTACKS) -> None:
        self.pool_key, self.pool = pool, user.pools[pool]
        self.key, self.name = pool.replace("uses", "ready", 1), name
        self.description, self.group = description, group
        self.stock = f"{self.pool.current} of {self.pool.maximum}"

    def obstacle(self, answers: Answers) -> str:
        return "You are as ready as you can be." if self.pool.current >= self.pool.maximum.value else ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.change(self.pool_key, 1)
        scene.conclude(f"{scene.actor.pools[self.pool_key]} of {self.pool.maximum}")


# Book: Sure Shot.
# Ruling: sure-shot.
class TakeAim(Charge):
    def __init__(self, user: Fighter) -> None:
        description = "A main act: one more charge of Sure Shot. Moving loses them all, and a target who moves is lost."
        super().__init__(user, SURE_SHOT, "Take aim", description)
        self.in_battle = user.in_battle

    def obstacle(self, answers: Answers) -> str:
        """In an encounter, aiming again finds a target who has moved, even with every charge."""
        return "" if self.in_battle else super().obstacle(answers)

    def perform(self, scene: Scene, answers: Answers) -> None:
        super().perform(scene, answers)
        if field := scene.battlefield:
            in_sight = field.around(scene.actor.id, field.length)
            scene.actor.write(("play", "sighted"), {key: field.position(key) for key in in_sight})


# Book: Ryth Race Bonuses.
# Ruling: breath.
class Breathe(Action):
    key, group = "breath", ATTACKS

    def __init__(self, user: Fighter, charges: int | None = None) -> None:
        trait, build = user.catalog.traits["elemental-breath"], user.character.build
        self.user, self.charges, self.cone = user, charges or user.held(BREATH), trait.cone
        self.name, self.description = trait.name, f"One die of damage to everyone in a cone of {trait.cone} spaces."
        damage = Dice(count=1, sides=trait.charge_dice[max(self.charges, 1) - 1])
        element = "ice" if build.breath == "frost" else build.breath or build.element
        self.effect = Effect(damage=damage, element=element)
        self.stock, self.asks = str(damage), (WEAKNESS, blink_prompt(user))

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {BREATH: self.charges}

    def obstacle(self, answers: Answers) -> str:
        return "" if self.charges else "Charge it first."

    def odds(self, answers: Answers, defender: Fighter | None = None) -> Odds:
        return EVADED if answers.get(DEFENCE) == EVADE else self.applied(answers).odds({1: Fraction(1)}, defender)

    def perform(self, scene: Scene, answers: Answers) -> None:
        reach_all(scene, self, answers, self.spread, self._reach)

    def spread(self, field: Battlefield, targets: Sequence[str], answers: Answers) -> Spread | None:
        return cone_towards(field, self.user.id, targets[0], self.cone) if targets else None

    def _reach(self, scene: Scene, answers: Answers) -> None:
        if scene.target and answers.get(DEFENCE) == EVADE:
            evade(scene, scene.target, self.user.rules)
        else:
            self.applied(answers).reach(scene, scene.target)

    def applied(self, answers: Answers) -> AppliedEffect:
        user = self.user
        chance = miss_chance(user, answers)
        return AppliedEffect(self.effect, user.rules, is_weak(answers), miss_chance=chance, rerolls=Rerolls.of(user))


def charged_actions(user: Fighter) -> Iterator[Action]:
    if SURE_SHOT in user.pools:
        yield TakeAim(user)
    if BREATH in user.pools:
        yield Breathe(user)
        yield Charge(user, BREATH, "Charge your breath", "Each charge after the first makes its die larger.")
