"""Casting a spell. Book: Spells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.battle.battlefield import Battlefield
from rules.crystallix.actions.prompts import (
    DEFENCE,
    EACH_ROW,
    MOST_TARGETS,
    RATING,
    RECIPIENT,
    THEIR_MAGIC,
    AttackAction,
    cure_prompt,
    element_prompt,
    square_prompt,
    targets_prompt,
)
from rules.crystallix.actions.turns import AgiAction
from rules.crystallix.catalog.formulas import values
from rules.crystallix.catalog.modifiers import DefenceKind
from rules.crystallix.catalog.types import Spell
from rules.crystallix.character import Move
from rules.crystallix.combat.attack import D100, SIDES, AttackRoll, RollResult, raised
from rules.crystallix.combat.chronomentia import gain_chronomentia, help_oneself
from rules.crystallix.combat.copying import be_seen
from rules.crystallix.combat.damage import heal, hurt, restore
from rules.crystallix.combat.declared import DeclaredAttack, HitEffect, declare_effect, declared_odds
from rules.crystallix.combat.effects import make_attack, quote, recipient
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.hits import IS_FRIEND, ON_A_HIT, Hit, apply_effect
from rules.crystallix.combat.judgements import QUESTIONS, ask
from rules.crystallix.combat.movement import close_in
from rules.crystallix.combat.statuses import after_attacking, apply_cure, give_buff, give_status, lose_a_level
from rules.crystallix.combat.time_magic import gain_a_turn, redo, reverse
from rules.crystallix.sheet.attacks import amplified_key, multiples_in
from rules.crystallix.sheet.spells import is_granted_by_gm, spell_key
from rules.crystallix.sheet.statuses import modify
from rules.fields import MAX_COUNT
from rules.options import Choice
from rules.play.actions import Answers, Odds, Prompt
from rules.play.actors import Actor, Scene
from rules.play.playbook import NotNow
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
"""The result of a spell that has no number to report."""
OPPOSING_MAGIC = "opposing_magic"
"""An answer that an encounter adds: the Magic behind a status on an ally, for Disjunction to beat."""
# Book: Alsan Magic.
ONLY_BLOCKED: frozenset[DefenceKind] = frozenset(("dodge", "parry"))
OWN_PROMPTS: Mapping[str | None, Prompt] = {
    "move": Prompt("row", "Move them to", "away", [Choice("away", "Long range"), *EACH_ROW], on_board=False),
    "rejoin": Prompt(
        "back_to", "On yourself, go to", "party", [Choice("party", "Your party"), Choice("last-place", "Your last row")]
    ),
    "redo": Prompt("this_time", "This time", "block", DEFENCE.choices),
}


class Cast(AgiAction, AttackAction):
    group, verb = "Spells", "Cast"

    def __init__(self, user: Fighter, spell: Spell, stats: Mapping[str, Stat] | None = None) -> None:
        self.user, self.spell, self.stats = user, spell, stats or user.sheet.attacks[spell_key(spell.key)].stats
        self.key, self.name, self.description = f"spell.{spell.key}", spell.name, spell.description
        self.figures = [self.stats[key] for key in spell.numbers]
        self.rolls = "accuracy" in spell.numbers

    def prompts(self) -> Sequence[Prompt]:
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
        if steps := [
            Choice(str(by), f"× {by}, for {self.stats[amplified_key('agi', by)]} AGI")
            for by in multiples_in(self.stats)
        ]:
            asks.append(Prompt("amplify", "Amplify", "1", [Choice("1", "No"), *steps]))
        return asks + element_prompt(spell) + self._own_prompts()

    def agi(self, answers: Answers) -> int:
        again = (answers.get("castings", 1) - 1) * (self.spell.agi if isinstance(self.spell.agi, int) else 0)
        extra: int = again + answers.get("extra_agi", 0) + answers.get("extra_cures", 0)
        return self.amplified("agi", answers) + extra

    def costs(self, answers: Answers) -> Mapping[str, int]:
        costs, uses = self.user.action_costs(self.agi(answers)), f"spell_uses.{self.spell.key}"
        return costs | {uses: 1} if uses in self.user.sheet.pools else costs

    def obstacle(self, answers: Answers) -> str:
        user, spell = self.user, self.spell
        if user.deleted == spell.key:
            return f"Delete has taken {spell.name}."
        if cause := user.modifiers.forbidden_by("magic"):
            return f"{cause}: you have no magic."
        if spell.gives_turn and (cause := self._turn_gained_from()):
            return f"{cause} has given you another turn already."
        if spell.agi == "full-turn":
            if user.notes.blocked:
                return "You have blocked since your last turn, so this one isn't whole."
            if self.rolls and (cause := user.modifiers.forbidden_by("full_turn_attacks")):
                return f"{cause}: you can't make a full-turn attack."
        return super().obstacle(answers)

    def attack_with(self, answers: Answers) -> DeclaredAttack | None:
        return self._declared(answers, self.damage(answers)) if self.is_attack(answers) else None

    def is_attack(self, answers: Answers) -> bool:
        """Nobody on the caster's side resists being moved or sent away."""
        is_willing = self.spell.target == "anyone" and self.spell.does and answers.get(IS_FRIEND)
        return self.rolls and not is_willing and answers.get("form") not in (PEACEFUL, "healing")

    def most_targets(self, answers: Answers) -> int:
        spreads = self.spell.target in ("enemies", "everyone", "allies") or answers.get("form") == "spread_damage"
        return MOST_TARGETS if spreads else 1

    def odds_against(self, answers: Answers, defender: Fighter | None) -> Odds | None:
        if "damage_per_pip" not in self.stats:
            return super().odds_against(answers, defender)
        # A pip that deals nothing still has to count as 0 damage.
        each = (declared_odds(self._declared(answers, self.damage(answers, pip)), answers, defender) for pip in D100)
        return Odds.mixed(
            [odds if odds.distribution else replace(odds, distribution={0: Fraction(1)}) for odds in each]
        )

    def perform(self, scene: Scene, answers: Answers) -> None:
        user, spell = self.user, self.spell
        self.use_saved_agi(scene, answers)
        if self.is_attack(answers):
            self._attack(scene, answers)
        else:
            self._aid(scene, answers)
        if spell.gives_turn:
            gain_a_turn(scene, user, spell)
        if "chronomentia" in self.stats:
            gain_chronomentia(scene, user, self.stats["chronomentia"].value)
        if not is_granted_by_gm(spell, user.catalog):
            be_seen(scene, user, lambda: Move(spell=spell.key))

    def amplified(self, key: str, answers: Answers) -> int:
        by = int(answers.get("amplify", 1))
        return self.stats[key if by == 1 else amplified_key(key, by)].value

    # Ruling: another-gate.
    def damage(self, answers: Answers, pip: int = SIDES // 2) -> int:
        """Work out the damage of this casting. An amount below 0 hurts the caster."""
        stats, form, modifiers = self.stats, answers.get("form", "damage"), self.user.modifiers
        if "damage_per_pip" in stats:
            pip = raised(pip, modifiers.value("roll"))
            damage = self.amplified("damage_per_pip", answers) * pip + self.amplified("damage_added", answers)
        elif "damage_per_agi" in stats:
            damage = stats["damage_per_agi"].value * answers["extra_agi"]
        else:
            return self.amplified(form, answers) if form in stats else 0
        return damage if damage < 0 else modify(Stat("").add("", damage), modifiers, "damage").value

    def _own_prompts(self) -> list[Prompt]:
        spell, numbers = self.spell, self.spell.numbers
        asks = [OWN_PROMPTS[spell.does]] if spell.does in OWN_PROMPTS else []
        if spell.does == "move":
            asks.append(square_prompt("Move them to, if not just away"))
        if "damage_per_agi" in numbers:
            asks.append(Prompt("extra_agi", "Extra AGI", 1, least=0, most=MAX_COUNT))
        if "healing_percent_per_agi" in numbers:
            asks.append(Prompt("extra_agi", "Extra AGI for HP", 0, least=0, most=MAX_COUNT))
        if spell.cures and spell.takes_extra_agi:
            asks.append(Prompt("extra_cures", "Extra AGI for cures", 0, least=0, most=MAX_COUNT))
        if "mending" in numbers:
            asks.append(Prompt("castings", "Times over", 1, least=1, most=MAX_COUNT))
        if "multiplier" in numbers:
            most = self.user.catalog.statuses[spell.key].most_levels
            asks.append(Prompt("moves", "Moves that share it", 1, least=1, most=most))
        if spell.instead:
            choices = [Choice(key, self.user.catalog.statuses[key].name) for key in (spell.key, spell.instead)]
            asks.append(Prompt("gives", "Cast it as", spell.key, choices))
        return asks

    def _turn_gained_from(self) -> str:
        spells = self.user.catalog.spells
        gained = (spells[each.status.key] for each in self.user.statuses if each.status.key in spells)
        return next((each.name for each in gained if each.gives_turn), "")

    def _declared(self, answers: Answers, damage: int) -> DeclaredAttack:
        numbers = values(self.stats) | {"damage": damage}
        numbers |= {key: self.amplified(key, answers) for key in ("splash_damage", "ongoing_damage") if key in numbers}
        by_alignment = None
        if "evil_damage" in numbers:
            numbers["plain_damage"] = plain = self.amplified("damage", answers)
            by_alignment = {"evil": self.amplified("evil_damage", answers), "neutral": plain, "holy": 0}
        targets = answers.get("targets", 1) if self.most_targets(answers) > 1 else 1
        declared = declare_effect(self.user, self.name, self.spell, numbers, answers, targets)
        roll = replace(declared.roll, resisted_by=answers.get(OPPOSING_MAGIC))
        if answers.get("form") == "sure_damage":
            roll = replace(roll, denies=roll.denies | ONLY_BLOCKED)
        return replace(declared, roll=roll, by_alignment=by_alignment)

    def _attack(self, scene: Scene, answers: Answers) -> None:
        user, spell, declared, damage = self.user, self.spell, self.declare(answers), 0
        assert declared
        if spell.does == "reverse" and scene.battlefield:
            reverse(scene, user, declared, answers)
            after_attacking(scene, user, deals_damage=False)
            return
        if spell.does == "jump":
            close_in(scene, scene.target)
        if "damage_per_pip" in self.stats:
            damage = self.damage(answers, scene.dice.total(1, SIDES, "Its strength"))
            declared = self._declared(answers, damage)
        results = make_attack(scene, user, declared, answers)
        hurt(scene, scene.actor, self.name, -damage)
        if results and not results[0].hits:
            self._backlash(scene, answers)
        if declared.element:
            scene.say(f"Its element is {declared.element}.")
        # Book: Items.
        for active, status in user.statuses if spell.agi == "full-turn" else ():
            if status.changes("other_attack_agi_percent") and active.levels > 1:
                lose_a_level(scene.actor, status.key)

    def _backlash(self, scene: Scene, answers: Answers) -> None:
        if "backlash" in self.stats:
            hurt(scene, scene.actor, "The backlash", self.stats["backlash"].value)
        if self.spell.rebounds:
            magic = answers.get(OPPOSING_MAGIC, answers.get(THEIR_MAGIC.key, 0))
            hurt(scene, scene.actor, "The backlash", magic, numbers_of=scene.target)

    def _aid(self, scene: Scene, answers: Answers) -> None:
        spell, catalog = self.spell, self.user.catalog
        friend, said = recipient(scene, spell, answers), len(scene.report.lines)
        scene.conclude(CAST)
        self._heal(scene, friend, answers)
        if spell.cures and friend:
            kinds = spell.cures.kinds and spell.cures.kinds + answers.get("extra_cures", 0)
            apply_cure(
                scene, friend, spell.cures.model_copy(update={"kinds": kinds}), catalog, answers.get("status", "")
            )
        if spell.does:
            self._work(scene, answers)
        elif "multiplier" in self.stats:
            percent = max(100 * self.stats["multiplier"].value // answers["moves"], 100)
            give_status(scene.actor, catalog.statuses[spell.key], {"damage_percent": percent}, levels=answers["moves"])
            scene.say(f"Damage becomes {number(percent)}%.", numbers_of=[scene.actor])
        elif status := catalog.statuses.get(answers.get("gives", spell.key)):
            give_buff(scene, friend, status, self.stats)
        if scene.report.result == CAST and len(scene.report.lines) == said:
            quote(scene, spell.description)
        if friend is scene.actor and spell.target in ("self", "ally") and "chronomentia" not in self.stats:
            help_oneself(scene, self.user)

    def _heal(self, scene: Scene, friend: Actor[Any] | None, answers: Answers) -> None:
        stats, field = self.stats, scene.battlefield
        if "healing" in stats:
            heal(scene, friend, self.amplified("healing", answers))
        if "mending" in stats:
            mended = stats["mending"].value * answers["castings"]
            scene.conclude(f"Mends {number(mended)} HP{'' if field else ' of reality'}", total=mended)
            if field and friend:
                restore(scene, friend, mended)
        if "healing_percent" in stats:
            per_agi = stats["healing_percent_per_agi"].value if "healing_percent_per_agi" in stats else 0
            percent = min(stats["healing_percent"].value + per_agi * answers.get("extra_agi", 0), 100)
            scene.conclude(f"Heals {percent}% of full HP")
            patients = [friend]
            if self.spell.target == "allies":
                side = map(field.actor, whole_side(field, scene.actor.id)) if field else ()
                patients += [scene.actor, *(ally for ally, _ in scene.aimed), *side]
            for patient in filter(None, dict.fromkeys(patients)):
                restore(scene, patient, patient.sheet["hp"] * percent // 100)

    def _work(self, scene: Scene, answers: Answers) -> None:
        """Do what is unique to a spell that nobody resists."""
        user, spell = self.user, self.spell
        if spell.does in QUESTIONS and scene.battlefield:
            quote(scene, spell.description)
            ask(scene, str(spell.does), self.name)
        elif spell.does == "redo" and scene.battlefield:
            if not user.notes.last_taken:
                raise NotNow("No attack has hit you since the battle began, or since you last did one over.")
            redo(scene, user, answers["this_time"])
        elif spell.does in ON_A_HIT and scene.target:
            unresisted = Hit(scene, user, DeclaredAttack(AttackRoll(0, 0)), scene.target, RollResult(1, 0), answers)
            apply_effect(unresisted, HitEffect(self.name, spell, values(self.stats)))


# Ruling: everyone-on-a-board.
def whole_side(field: Battlefield, caster: str) -> list[str]:
    """List the allies in a caster's sight, the fallen too."""
    return field.allies(caster, field.length, fallen=True)


def spell_actions(user: Fighter) -> Iterator[Cast]:
    known = user.character.build.spells
    return (Cast(user, spell) for key, spell in user.catalog.spells.items() if key in known)
