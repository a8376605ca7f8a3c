"""An attack in an encounter, where there is a distance, a second target, and a defender who chooses and hits back."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rules.chances import NOTHING, Chances, added, gathered, mean_of
from rules.play.actions import Answers, Intent, Odds
from rules.play.actors import Scene
from rules.saluna.actions.attacks import NO_SPELL, STYLES, Attack, Style
from rules.saluna.actions.spells import DEFENCE, Cast
from rules.saluna.combat.attack import shortfalls
from rules.saluna.combat.blows import COUNTER_ATTACK, Blow, may_counter, odds_of
from rules.saluna.combat.damage import damage_factor, inflict, is_down, statuses_on
from rules.saluna.combat.fighter import Fighter
from rules.saluna.encounter.defences import EVADE, PARRY, against_attack, parry_answers
from rules.saluna.sheet.pools import EVASION, HEALTH

ADJACENT = 1
JUMP_STRIKE, STAB_THROUGH = "jump-strike", "stab-through"
REMINDERS = {
    JUMP_STRIKE: "The GM moves the attacker to a space beside the target.",
    "eagle-eye-shot": "It stands only if the GM agrees that the target is partly hidden.",
}


class Clash(Attack):
    """Its answers also have the `distance`, the number of `targets`, and this one's `place` among them."""

    styles = {**STYLES, STAB_THROUGH: Style(("power", "speed")), JUMP_STRIKE: Style()}

    @property
    def reach(self) -> int:
        """Of its first target."""
        if self.style.takes == "melee":
            return max((arm.range for arm in self.weapons if not arm.family.ammunition), default=ADJACENT)
        return self.user.sheet["speed" if self.ability == JUMP_STRIKE else "range"]

    def perimeters_at(self, answers: Answers) -> Sequence[str]:
        """Between two targets, the first takes the Power blows and the second the Speed blows."""
        if answers.get("targets", 1) == 1 and self.ability != STAB_THROUGH:
            return self.perimeters
        return [each for each in self.perimeters if each == self.style.rolls[answers.get("place", 0)]]

    def blows(self, answers: Answers) -> list[Blow]:
        if answers.get(DEFENCE) == PARRY:
            answers = {**answers, "toughness": answers["parry_dice"], "defense_bonus": answers["parry_bonus"]}
        return [replace(blow, bashable=self._draws_a_reply(answers)) for blow in super().blows(_unshared(answers))]

    def strike(self, scene: Scene, answers: Answers) -> None:
        answers = _unshared(answers)
        if scene.target and answers.get(DEFENCE) == EVADE:
            scene.target.change(EVASION, -1)
            inflict(scene, scene.target, self.user.catalog.conditions["off-balance"], 1, self.user.rules)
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
        if scene.report.success and steel and not (steel.steel_critical or steel.steel_gives or steel.steel_blows > 1):
            scene.say(f"For the GM to apply: {steel.steel_arts or steel.name}")

    def reply(self, scene: Scene, answers: Answers) -> None:
        target, rules = scene.target, self.user.rules
        if not (target and may_counter(target, rules) and self._draws_a_reply(answers)) or is_down(scene.actor):
            return
        counter = self._counter_attack(Fighter(target, rules))
        # The hit itself may have stopped them, with a spell that rode on it.
        if counter and not any("actions" in status.prevents for status in statuses_on(target, rules.catalog)):
            back = scene.answered_by(target)
            counter[0].perform(back, counter[1])
            scene.retell(f"Counter Attack by {target.character.name}", back)

    def odds(self, answers: Answers, guard: Fighter | None = None) -> Odds | None:
        if answers.get(DEFENCE) == EVADE:
            return Odds(Fraction(), Fraction(), NOTHING, chance_of="to hit")
        odds = super().odds(answers, guard)
        if not (odds and odds.distribution and guard):
            return odds
        damage = self._with_spell(odds.distribution, odds.chance or Fraction(), _unshared(answers), guard)
        if guard.has_trait("fragility"):
            # A broken mask takes all their Health, and so only once.
            damage = gathered((min(amount, guard.held(HEALTH)), chance) for amount, chance in damage.items())
        return replace(odds, mean=mean_of(damage), distribution=damage)

    def recoil(self, answers: Answers, guard: Fighter) -> Chances | None:
        """What an adjacent target deals back. The average is exact, but its parts are taken to be independent."""
        blows, recoil = self.blows(answers), NOTHING
        for blow in blows if guard.can_bash and damage_factor(self.user.statuses, None) else ():
            ahead = shortfalls(blow.pools)
            every = ahead.total()
            recoil = added(recoil, {amount: Fraction(ways, every) for amount, ways in ahead.items()})
        if (counter := self._counter_attack(guard)) and (own := odds_of(blows)):
            back, provoked = counter[0].odds(counter[1], self.user), own.chance
            damage = (back and back.distribution) or NOTHING
            recoil = added(recoil, gathered((amount, chance * provoked) for amount, chance in damage.items()))
        return None if recoil == NOTHING else recoil

    def _with_spell(self, damage: Chances, hits: Fraction, answers: Answers, guard: Fighter) -> Chances:
        """Blue Arts adds a spell's damage to every hit, even one that does no harm itself."""
        cast = self._cast(answers)
        if not (cast and cast.casting and cast.delivery({}).hurts):
            return damage
        odds = cast.odds_from({cast.casting.total: Fraction(1)}, {"on": "other"}, guard)
        spell = (odds and odds.distribution) or NOTHING
        on_hits = {**damage, 0: damage.get(0, Fraction()) - (1 - hits)}
        return added(on_hits, spell)

    def _cast(self, answers: Answers) -> Cast | None:
        spell = self.spells.get(answers.get("spell", NO_SPELL))
        return Cast(self.user, spell) if spell else None

    def _draws_a_reply(self, answers: Answers) -> bool:
        adjacent = answers.get("distance", 0) <= ADJACENT or self.ability == JUMP_STRIKE
        return adjacent and self.style.defended and not answers.get("is_reply")

    def _counter_attack(self, guard: Fighter) -> tuple["Clash", Answers] | None:
        if not guard.knows(COUNTER_ATTACK) or guard.stopped_by("actions"):
            return None
        counter, user = Clash(guard), self.user
        answers = {**counter.answers(Intent(action=counter.key), user.sheet), **parry_answers(user), "is_reply": True}
        answers[DEFENCE] = against_attack(user, defended=True).default
        return None if counter.obstacle(answers) else (counter, answers)


def _unshared(answers: Answers) -> Answers:
    """Counters and a spell are paid for once, so only the first target meets them."""
    return {**answers, "counters": 0, "spell": NO_SPELL} if answers.get("place") else answers
