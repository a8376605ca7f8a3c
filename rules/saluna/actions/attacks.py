"""The attack, each ability that changes how it is rolled, and a Ryth's breath."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal, Self

from rules.gear import Belonging
from rules.modifiers import additions
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.saluna.actions.spells import Cast, spells_for_weapon
from rules.saluna.catalog.effects import Dice, Effect, titled
from rules.saluna.catalog.modifiers import ROLLED_PERIMETERS
from rules.saluna.catalog.types import Consumable
from rules.saluna.combat.attack import AttackPools, AttackRoll, odds_of
from rules.saluna.combat.defence import offer_counter
from rules.saluna.combat.effects import WEAKNESS, AppliedEffect
from rules.saluna.combat.fighter import Fighter, is_down
from rules.saluna.combat.statuses import give_status, usual_turns
from rules.saluna.sheet.gear import DUAL_GRASP
from rules.saluna.sheet.pools import BLOODLETTING, BREATH, SURE_SHOT
from rules.sheet import Stat
from rules.wording import listed, number

ATTACKS = "Attacks"
MOST_TYPED_DICE = 50
TOUGHNESS = Prompt(
    "toughness", "Their Toughness", 2, least=0, most=MOST_TYPED_DICE, shared=True, target_stat="toughness"
)
DEFENSE_BONUS = Prompt(
    "defense_bonus", "Their bonus", 0, least=-100, most=100, shared=True, target_stat="defense_bonus"
)


def yes_or_no(stat: str, label: str, amount: int) -> Prompt:
    """Ask yes or no, unless a target's own stat answers. Either way, the answer reads as a number."""
    return Prompt(stat, label, "0", (Choice("0", "No"), Choice(str(amount), "Yes")), target_stat=stat)


LUCK = yes_or_no("luck", "They have a Merfaer's Luck", 1)
PERIMETER = Prompt("perimeter", "Break their", "power", [Choice(key, titled(key)) for key in ROLLED_PERIMETERS])
NO_SPELL = "none"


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

    def __init__(self, user: Fighter, ability: str = "") -> None:
        self.user, self.ability, self.style = user, ability, self.styles.get(ability, AttackStyle())
        self.weapons, self.steel = user.abilities.loadout.weapons, user.abilities.steel
        if entry := user.catalog.abilities.get(ability):
            self.key, self.name = f"attack.{ability}", self.style.title or entry.name
            self.description = entry.description
        else:
            self.key, self.name = "attack", listed([weapon.name for weapon in self.weapons[:2]]) or "Bare hands"
            self.description = "Beat their total to deal the margin, plus the face of each critical die."
        paired = self.style.pairs and len(self.weapons) > 1 and user.knows(DUAL_GRASP)
        self.perimeters = self.style.rolls * (2 if paired else 1) * max(user.modified("attack_rolls", 1), 1)
        self.ammunition = sorted(
            {weapon.family.ammunition or "" for weapon in self.weapons if self.style.shoots} - {""}
        )
        self.stock = listed([f"{number(self.shots(kind))} {kind}" for kind in self.ammunition])
        self.spells = spells_for_weapon(user)
        self.asks = list(self._prompts())

    @cached_property
    def figures(self) -> list[Stat]:  # type: ignore[override]  # Only a page needs them, so a simulated fight skips them.
        (first, *others), stats = self.style.rolls, self.user.sheet.stats
        further = [stats[key] for key in (*others, "critical", "miss") if key in stats]
        return self.user.figures(first, self.user.bonus("attack_bonus", first)) + further

    def _prompts(self) -> Iterator[Prompt]:
        if self.style.defended:
            yield from (TOUGHNESS, DEFENSE_BONUS)
        yield yes_or_no(
            "evasion", "They have Blink", additions(self.user.catalog.statuses["blink"].modifiers)["evasion"]
        )
        yield LUCK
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
        if self.style.charged and not self.user.held(SURE_SHOT):
            return "Take aim first."
        held = {"ranged" if weapon.family.ammunition else "melee" for weapon in self.weapons}
        if self.style.takes and self.style.takes not in held:
            return f"This takes a {self.style.takes} weapon."
        for kind in self.ammunition:
            if (shots := self.shots(kind)) < len(self.perimeters):
                return f"You have {'too few' if shots else 'no'} {kind}. Buy more, or put the weapon away."
        return ""

    def odds(self, answers: Answers, defender: Fighter | None = None) -> Odds | None:
        attack_rolls = self.attack_rolls(answers)
        if (odds := odds_of(attack_rolls, defender)) is None:
            return None
        if self.style.breaks:
            return Odds(odds.chance, chance_of="to hit")
        return replace(Odds.of_attack(odds), chance_of="to hit at least once" if len(attack_rolls) > 1 else "to hit")

    def perform(self, scene: Scene, answers: Answers) -> None:
        aimed = [own for _, own in scene.aimed] or [answers]
        self._spend_ammunition(scene, sum(len(self.perimeters_at(own)) for own in aimed))
        scene.at_each_target(answers, self.strike)

    def perimeters_at(self, answers: Answers) -> Sequence[str]:
        """List the perimeter of each roll against one target."""
        return self.perimeters

    def reply(self, scene: Scene, answers: Answers) -> None:
        """Let the target answer a hit."""
        offer_counter(scene, scene.target, self.user.rules)

    def strike(self, scene: Scene, answers: Answers) -> None:
        attack_rolls = self.attack_rolls(answers)
        rules = self.user.rules
        hits = [
            outcome
            for roll in attack_rolls
            if not is_down(scene.actor) and (outcome := roll.strike(scene, scene.actor, scene.target, rules)).hit
        ]
        if hits:
            self._after_a_hit(scene, answers, len(hits))
        if spell := self.spells.get(answers.get("spell", NO_SPELL)):
            Cast(self.user, spell).on_weapon(scene, hit=bool(hits))
        damage = sum(outcome.damage for outcome in hits)
        if not hits:
            result = "Missed"
        elif self.style.breaks:
            result = f"Broke their {titled(answers['perimeter'])}"
        elif len(attack_rolls) > 1:
            result = f"{len(hits)} of {len(attack_rolls)} hit, for {number(damage)}"
        else:
            result = f"Hit for {number(damage)}"
        # A broken mask takes all the Health that its wearer had.
        fragile = [scene.target] if hits and scene.target and Fighter(scene.target, rules).is_fragile else []
        scene.conclude(result, bool(hits), damage, numbers_of=fragile, otherwise="Hit")
        if hits:
            self.reply(scene, answers)

    def attack_rolls(self, answers: Answers) -> list[AttackRoll]:
        user = self.user
        return [
            AttackRoll(
                AttackPools.model_construct(
                    power=user.dice(perimeter),
                    toughness=max(answers.get("toughness", 0), 0),
                    critical=user.sheet["critical"],
                    attack_bonus=user.bonus("attack_bonus", perimeter).value
                    + (0 if place else answers.get("counters", 0)),
                    defense_bonus=answers.get("defense_bonus", 0),
                    charges=max(self._charges, 1),
                    luck=bool(int(answers["luck"])),
                ),
                user.stat_or_0("miss"),
                int(answers["evasion"]),
                element=self.steel.key if self.steel else None,
                weak=answers.get("weakness") == "yes",
                by_weapon=bool(self.weapons),
                enchanted=self.steel is not None,
                harmless=self.style.breaks,
            )
            for place, perimeter in enumerate(self.perimeters_at(answers))
        ]

    # Book: Perimeter Break.
    # Ruling: steel-gifts.
    def _after_a_hit(self, scene: Scene, answers: Answers, hits: int) -> None:
        rules = self.user.rules
        if self.style.breaks and scene.target:
            scene.target.add_status("broken", None, hits, answers["perimeter"], stacks=True)
        if self.steel and self.steel.steel_gives:
            status = rules.catalog.statuses[self.steel.steel_gives]
            give_status(scene, scene.target, status, usual_turns(status, rules), rules)

    def _holders(self, kind: str) -> list[Belonging]:
        gear = self.user.gear.values()
        return [
            belonging
            for belonging in gear
            if isinstance(belonging.item, Consumable) and belonging.item.ammunition == kind
        ]

    def shots(self, kind: str) -> int:
        return sum(belonging.uses_left for belonging in self._holders(kind))

    # Ruling: ammunition.
    def _spend_ammunition(self, scene: Scene, shots_fired: int) -> None:
        for kind in self.ammunition:
            owed = shots_fired
            for belonging in self._holders(kind):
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
        self.pool_key, self.pool = pool, user.sheet.pools[pool]
        self.key, self.name = pool.replace("uses", "ready", 1), name
        self.description, self.group = description, group
        self.stock = f"{self.pool.current} of {self.pool.maximum}"

    def obstacle(self, answers: Answers) -> str:
        return "You are as ready as you can be." if self.pool.current >= self.pool.maximum.value else ""

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.change(self.pool_key, 1)
        scene.conclude(f"{self.pool.current + 1} of {self.pool.maximum}")


# Book: Ryth Race Bonuses.
# Ruling: breath.
class Breathe(Action):
    key, group, asks = "breath", ATTACKS, (WEAKNESS,)

    def __init__(self, user: Fighter) -> None:
        trait, breath = user.catalog.traits["elemental-breath"], user.character.build.breath
        self.rules, self.charges, self.cone = user.rules, user.held(BREATH), trait.cone
        self.name, self.description = trait.name, f"One die of damage to everyone in a cone of {trait.cone} spaces."
        damage = Dice(count=1, sides=trait.charge_dice[max(self.charges, 1) - 1])
        self.effect = Effect(damage=damage, element="ice" if breath == "frost" else breath)
        self.stock = str(damage)

    def costs(self, answers: Answers) -> Mapping[str, int]:
        return {BREATH: self.charges}

    def obstacle(self, answers: Answers) -> str:
        return "" if self.charges else "Charge it first."

    def odds(self, answers: Answers, defender: Fighter | None = None) -> Odds:
        return self._applied(answers).odds({1: Fraction(1)}, defender)

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.at_each_target(answers, lambda each, own: self._applied(own).reach(each, each.target))

    def _applied(self, answers: Answers) -> AppliedEffect:
        return AppliedEffect(self.effect, self.rules, answers["weakness"] == "yes")


def charged_actions(user: Fighter) -> Iterator[Action]:
    if SURE_SHOT in user.sheet.pools:
        yield Charge(user, SURE_SHOT, "Take aim", "A main act: one more charge of Sure Shot. Moving loses them all.")
    if BREATH in user.sheet.pools:
        yield Breathe(user)
        yield Charge(user, BREATH, "Charge your breath", "Each charge after the first makes its die larger.")
