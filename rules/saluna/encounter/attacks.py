"""An attack in an encounter, where there is a distance, a second target, and a defender who chooses and hits back."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rules.chances import NOTHING, Chances, added, gathered, mean_of
from rules.play.actions import Answers, Intent, Odds
from rules.play.actors import Scene
from rules.saluna.actions.attacks import NO_SPELL, STYLES, Attack, AttackStyle
from rules.saluna.actions.spells import Cast
from rules.saluna.combat.attack import AttackRoll, odds_of, shortfalls
from rules.saluna.combat.damage import damage_taken_by
from rules.saluna.combat.defence import (
    COUNTER_ATTACK,
    DEFENCE,
    EVADE,
    PARRY,
    can_bash,
    evade,
    may_counter,
    parry_answers,
)
from rules.saluna.combat.fighter import Fighter, is_down
from rules.saluna.encounter.defences import against_attack
from rules.saluna.sheet.pools import HEALTH

ADJACENT = 1
JUMP_STRIKE, STAB_THROUGH = "jump-strike", "stab-through"
REMINDERS = {
    JUMP_STRIKE: "The GM moves the attacker to a space beside the target.",
    "eagle-eye-shot": "It stands only if the GM agrees that the target is partly hidden.",
}


class EncounterAttack(Attack):
    """An attack whose answers also have the `distance`, the number of `targets`, and this one's `place` among them."""

    styles = {**STYLES, STAB_THROUGH: AttackStyle(("power", "speed")), JUMP_STRIKE: AttackStyle()}

    # Book: Jump Strike.
    @property
    def reach(self) -> int:
        """Give how far off the first target can be."""
        if self.style.takes == "melee":
            return max((weapon.range for weapon in self.weapons if not weapon.family.ammunition), default=ADJACENT)
        return self.user.sheet["speed" if self.ability == JUMP_STRIKE else "range"]

    # Book: Double Strike.
    # Book: Stab Through.
    def perimeters_at(self, answers: Answers) -> Sequence[str]:
        """Between two targets, the first takes the Power rolls and the second the Speed rolls."""
        if answers.get("targets", 1) == 1 and self.ability != STAB_THROUGH:
            return self.perimeters
        return [each for each in self.perimeters if each == self.style.rolls[answers.get("place", 0)]]

    def attack_rolls(self, answers: Answers) -> list[AttackRoll]:
        if answers.get(DEFENCE) == PARRY:
            answers = {**answers, "toughness": answers["parry_dice"], "defense_bonus": answers["parry_bonus"]}
        return [
            replace(roll, bashable=self._can_be_answered(answers))
            for roll in super().attack_rolls(_for_this_target(answers))
        ]

    def strike(self, scene: Scene, answers: Answers) -> None:
        answers = _for_this_target(answers)
        if scene.target and answers.get(DEFENCE) == EVADE:
            evade(scene, scene.target, self.user.rules)
            if cast := self._cast(answers):
                cast.on_weapon(scene, hit=False)
            scene.conclude("Evaded", success=False, total=0)
        else:
            super().strike(scene, answers)
        if self.ability in REMINDERS:
            scene.say(REMINDERS[self.ability])
        if self.ability == STAB_THROUGH and answers.get("place"):
            scene.say("It stands only if they are just behind the first target.")
        steel = self.steel
        if scene.report.success and steel and not (steel.modifiers or steel.steel_gives):
            scene.say(f"For the GM to apply: {steel.steel_arts or steel.name}")

    def reply(self, scene: Scene, answers: Answers) -> None:
        target, rules = scene.target, self.user.rules
        if not (target and may_counter(target, rules) and self._can_be_answered(answers)) or is_down(scene.actor):
            return
        counter = self._counter_attack(Fighter(target, rules))
        # The hit itself may have stopped them, with a spell that rode on it.
        if counter and not Fighter.now(target, rules).forbidden_by("actions"):
            back = scene.answered_by(target)
            counter[0].perform(back, counter[1])
            scene.retell(f"Counter Attack by {target.character.name}", back)

    def odds(self, answers: Answers, defender: Fighter | None = None) -> Odds | None:
        if answers.get(DEFENCE) == EVADE:
            return Odds(Fraction(), Fraction(), NOTHING, chance_of="to hit")
        odds = super().odds(answers, defender)
        if not (odds and odds.distribution and defender):
            return odds
        damage = self._with_spell(odds.distribution, odds.chance or Fraction(), _for_this_target(answers), defender)
        if defender.is_fragile:
            # A broken mask takes all their Health, and so only once.
            damage = gathered((min(amount, defender.held(HEALTH)), chance) for amount, chance in damage.items())
        return replace(odds, mean=mean_of(damage), distribution=damage)

    def recoil(self, answers: Answers, defender: Fighter) -> Chances | None:
        """Work out what an adjacent target deals back. The average is exact, but its parts count as independent."""
        attack_rolls, recoil = self.attack_rolls(answers), NOTHING
        taken = damage_taken_by(self.user)
        for roll in attack_rolls if can_bash(defender) else ():
            ahead = shortfalls(roll.pools)
            every = ahead.total()
            recoil = added(recoil, gathered((taken(amount), Fraction(ways, every)) for amount, ways in ahead.items()))
        if (counter := self._counter_attack(defender)) and (own := odds_of(attack_rolls)):
            back, provoked = counter[0].odds(counter[1], self.user), own.chance
            damage = (back and back.distribution) or NOTHING
            recoil = added(recoil, gathered((amount, chance * provoked) for amount, chance in damage.items()))
        return None if recoil == NOTHING else recoil

    def _with_spell(self, damage: Chances, hits: Fraction, answers: Answers, defender: Fighter) -> Chances:
        """Blue Arts adds a spell's damage to every hit, even one that does no harm itself."""
        cast = self._cast(answers)
        if not (cast and cast.casting and cast.applied({}).hurts):
            return damage
        odds = cast.odds_from({cast.casting.total: Fraction(1)}, {"on": "other"}, defender)
        spell = (odds and odds.distribution) or NOTHING
        on_hits = {**damage, 0: damage.get(0, Fraction()) - (1 - hits)}
        return added(on_hits, spell)

    def _cast(self, answers: Answers) -> Cast | None:
        spell = self.spells.get(answers.get("spell", NO_SPELL))
        return Cast(self.user, spell) if spell else None

    # Ruling: replies.
    def _can_be_answered(self, answers: Answers) -> bool:
        adjacent = answers.get("distance", 0) <= ADJACENT or self.ability == JUMP_STRIKE
        return adjacent and self.style.defended and not answers.get("is_reply")

    def _counter_attack(self, defender: Fighter) -> tuple["EncounterAttack", Answers] | None:
        if not defender.knows(COUNTER_ATTACK) or defender.forbidden_by("actions"):
            return None
        counter, user = EncounterAttack(defender), self.user
        answers = {**counter.answers(Intent(action=counter.key), user.sheet), **parry_answers(user), "is_reply": True}
        answers[DEFENCE] = against_attack(user, defended=True).default
        return None if counter.obstacle(answers) else (counter, answers)


def _for_this_target(answers: Answers) -> Answers:
    """Counters and a spell are paid for once, so only the first target meets them."""
    return {**answers, "counters": 0, "spell": NO_SPELL} if answers.get("place") else answers
