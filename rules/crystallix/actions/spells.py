"""Casting a spell. Book: Spells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from rules.crystallix.actions.prompts import (
    DEFENCE,
    MOST_TARGETS,
    OUT_OF_TURN,
    RATING,
    RECIPIENT,
    THEIR_MAGIC,
    AttackAction,
    cure_prompt,
    targets_prompt,
)
from rules.crystallix.actions.turns import AgiAction
from rules.crystallix.catalog.formulas import values
from rules.crystallix.catalog.modifiers import DefenceKind
from rules.crystallix.catalog.types import Spell
from rules.crystallix.combat.attack import D100, SIDES
from rules.crystallix.combat.damage import heal, hurt
from rules.crystallix.combat.effects import (
    DeclaredAttack,
    declare_effect,
    declared_odds,
    mention_element,
    quote,
    recipient,
    set_chronomentia,
    strike,
)
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import after_attacking, apply_cure, give_buff
from rules.crystallix.sheet.attacks import MULTIPLES, amplified_key
from rules.crystallix.sheet.chronomentia import band_of
from rules.crystallix.sheet.spells import spell_key
from rules.crystallix.sheet.statuses import modify
from rules.fields import MAX_COUNT
from rules.options import Choice
from rules.play.actions import Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.sheet import Stat
from rules.wording import number

# A spell's other ways of being cast, by the number that each one uses.
FORMS = {
    "sure_damage": "Unaimed",
    "spread_damage": "Spread to all",
    "evil_damage": "At someone evil",
    "healing": "To heal",
}
PEACEFUL = "peaceful"
CAST = "Cast"
"""The result of a spell that changes nothing on a sheet."""
# Book: Alsan Magic.
ONLY_BLOCKED: frozenset[DefenceKind] = frozenset(("dodge", "parry"))


class Cast(AgiAction, AttackAction):
    group, verb = "Spells", "Cast"

    def __init__(self, user: Fighter, spell: Spell) -> None:
        self.user, self.spell, self.stats = user, spell, user.sheet.attacks[spell_key(spell.key)].stats
        self.key, self.name, self.description = f"spell.{spell.key}", spell.name, spell.description
        self.figures = [self.stats[key] for key in spell.numbers]
        self.rolls = "accuracy" in spell.numbers

    @cached_property
    def asks(self) -> Sequence[Prompt]:  # type: ignore[override]
        spell, numbers, asks = self.spell, self.spell.numbers, []
        if self.rolls:
            asks += [THEIR_MAGIC] if spell.opposed else [DEFENCE, RATING]
            forms = [Choice(key, label) for key, label in FORMS.items() if key in numbers]
            if spell.target == "anyone" and not forms:
                forms = [Choice(PEACEFUL, "With no roll")]
            if forms:
                asks.append(Prompt("form", "Cast it", "damage", [Choice("damage", "At an enemy"), *forms]))
            if spell.target in ("enemies", "everyone") or "spread_damage" in numbers:
                asks += targets_prompt(MOST_TARGETS)
        if spell.target == "ally" or (spell.target == "anyone" and "healing" in numbers):
            asks += [RECIPIENT, *cure_prompt(spell.cures, self.user.statuses)]
        costs = {by: self.stats.get(amplified_key("agi", by)) for by in MULTIPLES}
        if steps := [Choice(str(by), f"× {by}, for {agi} AGI") for by, agi in costs.items() if agi]:
            asks.append(Prompt("amplify", "Amplify", "1", [Choice("1", "No"), *steps]))
        if "damage_per_agi" in numbers:
            asks.append(Prompt("extra_agi", "Extra AGI", 1, least=0, most=MAX_COUNT))
        if "healing_percent_per_agi" in numbers:
            asks.append(Prompt("extra_agi", "Extra AGI for HP", 0, least=0, most=MAX_COUNT))
        if spell.cures and spell.takes_extra_agi:
            asks.append(Prompt("extra_cures", "Extra AGI for cures", 0, least=0, most=MAX_COUNT))
        if "mending" in numbers:
            asks.append(Prompt("castings", "Times over", 1, least=1, most=MAX_COUNT))
        return asks

    def agi(self, answers: Answers) -> int:
        again = (answers.get("castings", 1) - 1) * (self.spell.agi if isinstance(self.spell.agi, int) else 0)
        extra: int = again + answers.get("extra_agi", 0) + answers.get("extra_cures", 0)
        return self._amplified("agi", answers) + extra

    def costs(self, answers: Answers) -> Mapping[str, int]:
        uses = f"spell_uses.{self.spell.key}"
        return {**super().costs(answers), **({uses: 1} if uses in self.user.sheet.pools else {})}

    def declare(self, answers: Answers) -> DeclaredAttack | None:
        return self._declared(answers, self._damage(answers)) if self._is_attack(answers) else None

    def most_targets(self, answers: Answers) -> int:
        spreads = self.spell.target in ("enemies", "everyone", "allies") or answers.get("form") == "spread_damage"
        return MOST_TARGETS if spreads else 1

    def odds_against(self, answers: Answers, defender: Fighter | None) -> Odds | None:
        if "damage_per_pip" not in self.stats:
            return super().odds_against(answers, defender)
        # A pip that deals nothing still has to count as 0 damage.
        each = (declared_odds(self._declared(answers, self._damage(answers, pip)), answers, defender) for pip in D100)
        return Odds.mixed(
            [odds if odds.distribution else replace(odds, distribution={0: Fraction(1)}) for odds in each]
        )

    def perform(self, scene: Scene, answers: Answers) -> None:
        self.use_saved_agi(scene, answers)
        if self._is_attack(answers):
            self._attack(scene, answers)
        else:
            self._aid(scene, answers)
        if self.spell.gives_turn:
            for pool in ("agi", "actions"):
                # A full-turn spell trades the whole turn away, so no action is left over from it.
                left = 0 if self.spell.agi == "full-turn" else scene.actor.pools[pool]
                scene.actor.set(pool, left + self.user.sheet[pool])
        points, catalog = self.user.character.build.chronomentia, self.user.catalog
        if "chronomentia" in self.stats and not band_of(points, catalog).immune:
            set_chronomentia(scene, max(points, 0) + self.stats["chronomentia"].value, catalog)

    def _is_attack(self, answers: Answers) -> bool:
        return self.rolls and answers.get("form") not in (PEACEFUL, "healing")

    def _amplified(self, key: str, answers: Answers) -> int:
        by = int(answers.get("amplify", 1))
        return self.stats[key if by == 1 else amplified_key(key, by)].value

    # Ruling: another-gate.
    def _damage(self, answers: Answers, pip: int = 0) -> int:
        """Work out the damage of this casting. An amount below 0 hurts the caster."""
        stats, form = self.stats, answers.get("form", "damage")
        if "damage_per_pip" in stats:
            damage: int = stats["damage_per_pip"].value * pip + stats["damage_added"].value
        elif "damage_per_agi" in stats:
            damage = stats["damage_per_agi"].value * answers["extra_agi"]
        else:
            return self._amplified(form, answers) if form in stats else 0
        return damage if damage < 0 else modify(Stat("").add("", damage), self.user.modifiers, "damage").value

    def _declared(self, answers: Answers, damage: int) -> DeclaredAttack:
        numbers = values(self.stats) | {"damage": damage}
        targets = min(answers.get("targets", 1), self.most_targets(answers))
        declared = declare_effect(self.user, self.name, self.spell, numbers, targets)
        if answers.get("form") == "sure_damage":
            return replace(declared, roll=replace(declared.roll, denies=declared.roll.denies | ONLY_BLOCKED))
        return declared

    def _attack(self, scene: Scene, answers: Answers) -> None:
        pip = scene.dice.total(1, SIDES, "Its strength") if "damage_per_pip" in self.stats else 0
        results = strike(scene, self.user, self._declared(answers, damage := self._damage(answers, pip)), answers)
        hurt(scene, scene.actor, self.name, -damage)
        if not results[0].hits and "backlash" in self.stats:
            hurt(scene, scene.actor, "The backlash", self.stats["backlash"].value)
        if not results[0].hits and self.spell.rebounds:
            hurt(scene, scene.actor, "The backlash", answers.get("magic", 0))
        if results[0].hits and "splash_damage" in self.stats:
            scene.say(f"Those beside them take {number(self._amplified('splash_damage', answers))}.")
        if self.spell.picks_its_victims or (any(each.hits for each in results) and _is_judged(self.spell, self.user)):
            quote(scene, self.spell.description)
        mention_element(scene, self.spell)
        after_attacking(scene, self.user)

    def _aid(self, scene: Scene, answers: Answers) -> None:
        spell, stats, catalog = self.spell, self.stats, self.user.catalog
        friend = recipient(scene, spell, answers)
        scene.conclude(CAST)
        if "healing" in stats:
            heal(scene, friend, self._amplified("healing", answers))
        if "mending" in stats:
            mended = stats["mending"].value * answers["castings"]
            scene.conclude(f"Mends {number(mended)} HP of reality", total=mended)
        if "healing_percent" in stats:
            per_agi = stats["healing_percent_per_agi"].value if "healing_percent_per_agi" in stats else 0
            percent = min(stats["healing_percent"].value + per_agi * answers.get("extra_agi", 0), 100)
            scene.conclude(f"Heals {percent}% of full HP")
            side = (scene.actor, *(ally for ally, _ in scene.aimed)) if spell.target == "allies" else ()
            for patient in {friend, *side}:
                if patient:
                    patient.change("hp", patient.sheet["hp"] * percent // 100)
        if spell.cures and friend:
            kinds = spell.cures.kinds and spell.cures.kinds + answers.get("extra_cures", 0)
            cure = spell.cures.model_copy(update={"kinds": kinds})
            apply_cure(scene, friend, cure, catalog, answers.get("status", ""))
        if status := catalog.statuses.get(spell.key):
            give_buff(scene, friend, status, stats, late=answers.get(OUT_OF_TURN, False))
        elif scene.report.result == CAST:
            quote(scene, spell.description)


def _is_judged(spell: Spell, user: Fighter) -> bool:
    """Say whether a hit does something other than damage and a status that a sheet can keep."""
    if spell.inflicts:
        return spell.inflicts not in user.catalog.statuses
    return spell.opposed or not any(key.startswith("damage") for key in spell.numbers)


def spell_actions(user: Fighter) -> Iterator[Cast]:
    known = user.character.build.spells
    return (Cast(user, spell) for key, spell in user.catalog.spells.items() if key in known)
