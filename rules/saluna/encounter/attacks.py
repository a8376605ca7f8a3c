"""An attack in an encounter, where there is a distance, a second target, and a defender who chooses and hits back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.battle.battlefield import Battlefield
from rules.chances import NOTHING, Chances, added, gathered, mean_of
from rules.dice_pools import DicePool
from rules.play.actions import Answers, Intent, Odds, Prompt
from rules.play.actors import Actor, Scene
from rules.saluna.actions.attacks import EVADED, NO_SPELL, PLAIN, STYLES, Attack, AttackStyle
from rules.saluna.actions.spells import Cast
from rules.saluna.combat.areas import Spread, burst_around
from rules.saluna.combat.attack import AttackRoll, Blow
from rules.saluna.combat.defence import COUNTER_ATTACK, COVER, DEFENCE, EVADE, PARRY, evade, may_counter
from rules.saluna.combat.dice import Rerolls
from rules.saluna.combat.effects import AppliedEffect
from rules.saluna.combat.fighter import Fighter, is_down
from rules.saluna.combat.mastery import lend
from rules.saluna.encounter.defences import ADJACENT, BEHIND_COVER, COVER_BONUS, defence_rolls, usual_roll, with_cover
from rules.saluna.encounter.jumps import LANDING, landings
from rules.saluna.sheet.pools import HEALTH

JUMP_STRIKE, STAB_THROUGH, EAGLE_EYE = "jump-strike", "stab-through", "eagle-eye-shot"


class EncounterAttack(Attack):
    """Its answers also have the `distance`, the number of `targets`, this one's `place`, and who could `cover` them."""

    styles = {**STYLES, STAB_THROUGH: AttackStyle(("power", "speed")), JUMP_STRIKE: PLAIN}

    # Book: Jump Strike.
    @property
    def reach(self) -> int:
        """Give how far off the first target can be."""
        if self.style.takes == "melee":
            return self.user.abilities.loadout.melee_reach
        return self.user.sheet["speed" if self.ability == JUMP_STRIKE else "range"]

    def _prompts(self) -> Iterator[Prompt]:
        yield from super()._prompts()
        if self.ability == JUMP_STRIKE:
            yield LANDING

    def obstacle(self, answers: Answers) -> str:
        return (self.user.movement_obstacle if self.ability == JUMP_STRIKE else "") or super().obstacle(answers)

    # Book: Double Strike.
    # Book: Stab Through.
    def perimeters_at(self, answers: Answers) -> Sequence[str]:
        """Between two targets, the first takes the Power rolls and the second the Speed rolls."""
        if answers.get("targets", 1) == 1 and self.ability != STAB_THROUGH:
            return self.perimeters
        return [each for each in self.perimeters if each == self.style.rolls[answers.get("place", 0)]]

    # Book: Cover.
    def cover(self, answers: Answers) -> Fighter | None:
        return answers.get(COVER) if answers.get(DEFENCE) == COVER else None

    # Book: Parry.
    def defence_pool(self, answers: Answers, defender: Fighter | None) -> DicePool:
        if cover := self.cover(answers):
            pool = cover.defence_pool("toughness", pierced=self.pierces)
        elif defender and answers.get(DEFENCE) == PARRY:
            pool = defender.defence_pool("power")
        else:
            pool = super().defence_pool(answers, defender)
        return with_cover(pool, answers) if self.style.defended else pool

    # Ruling: replies.
    def can_be_bashed(self, answers: Answers) -> bool:
        return self._distance_to_guard(answers) <= ADJACENT and self._can_be_answered(answers)

    def attack_rolls(self, answers: Answers, defender: Fighter | None = None) -> list[AttackRoll]:
        return super().attack_rolls(_for_this_target(answers), defender)

    def strike(self, scene: Scene, answers: Answers) -> None:
        answers, target, rules = _for_this_target(answers), scene.target, self.user.rules
        if target and answers.get(DEFENCE) == EVADE:
            if cast := self._cast(answers):
                cast.on_weapon(scene, hit=False)
            evade(scene, target, rules)
            self._land(scene, answers)
            return
        if cover := self.cover(answers):
            scene.say(f"{cover.character.name} covers them.")
        if answers.get(BEHIND_COVER) and self.style.defended:
            scene.say(f"They are behind cover, which by default adds {COVER_BONUS} to their defence.")
        super().strike(scene, answers)

    def follow_through(self, scene: Scene, answers: Answers, blows: Sequence[Blow], guard: Actor[Any] | None) -> None:
        field, hit, rules = scene.battlefield, any(blow.hit for blow in blows), self.user.rules
        if not (field and guard):
            return
        if used := rules.catalog.abilities.get(answers.get(DEFENCE, "")):
            lend(scene, guard, used, rules)
        self._land(scene, answers)
        if hit:
            self._burst(scene)
            self._counter_attack(scene, answers, guard)
        # Book: Shield Bash.
        if any(blow.bashed for blow in blows):
            field.push(scene.actor.id, guard.id, 1)

    # Book: Jump Strike.
    def _land(self, scene: Scene, answers: Answers) -> None:
        field, jumper, target = scene.battlefield, scene.actor, scene.target
        if not (field and target and self.ability == JUMP_STRIKE):
            return
        spaces, wanted = landings(field, jumper.id, target.id, self.reach), answers.get(LANDING.key)
        if spaces and field.place(jumper.id, wanted if wanted and wanted in spaces else spaces[0]):
            scene.say(f"{jumper.character.name} lands beside them, at {field.where(jumper.id)}.")

    # Book: Steel Arts.
    # Ruling: steel-gifts.
    def spread(self, field: Battlefield, targets: Sequence[str], answers: Answers) -> Spread | None:
        """Find those whom Fire's burst reaches if every target is hit."""
        burst = self.steel and self.steel.steel_burst
        if not (burst and targets) or self.style.breaks:
            return None
        each = [burst_around(field, key, burst.burst, field.allies(key, burst.burst)) for key in targets]
        caught = [key for one in each for key in one.caught if key != self.user.id]
        return Spread(caught, lambda: [square for one in each for square in one.squares()])

    def _burst(self, scene: Scene) -> None:
        field, target, burst = scene.battlefield, scene.target, self.steel and self.steel.steel_burst
        if not (field and target and burst and (spread := self.spread(field, [target.id], {}))):
            return
        applied = AppliedEffect(burst, self.user.rules, rerolls=Rerolls.of(self.user))
        for key in spread.caught:
            splash = scene.aimed_at(field.actor(key))
            applied.reach(splash, splash.target)
            scene.retell(f"The burst reaches {field.actor(key).character.name}", splash)

    # Book: Counter Attack.
    def _counter_attack(self, scene: Scene, answers: Answers, guard: Actor[Any]) -> None:
        field, rules = scene.battlefield, self.user.rules
        if is_down(scene.actor) or not (field and may_counter(guard, rules) and field.sees(scene.actor.id, guard.id)):
            return
        if counter := self.counter_attack(answers, Fighter.now(guard, rules), Fighter.now(scene.actor, rules)):
            back = scene.answered_by(guard)
            counter[0].perform(back, {**counter[1], BEHIND_COVER: field.has_cover(scene.actor.id, guard.id)})
            lend(back, guard, rules.catalog.abilities[COUNTER_ATTACK], rules)
            scene.retell(f"Counter Attack by {guard.character.name}", back)

    def counter_attack(
        self, answers: Answers, guard: Fighter, user: Fighter
    ) -> tuple["EncounterAttack", Answers] | None:
        """Make the attack with which a hit would be answered, and its answers."""
        in_reach = self._distance_to_guard(answers) <= guard.abilities.loadout.melee_reach
        if not (in_reach and self._can_be_answered(answers) and guard.can_use(COUNTER_ATTACK)):
            return None
        counter = EncounterAttack(guard)
        defence = usual_roll(defence_rolls(user, None, pierced=counter.pierces))
        back = {**counter.answers(Intent(action=counter.key), user.sheet), DEFENCE: defence, "is_reply": True}
        return None if counter.obstacle(back) else (counter, back)

    def odds(self, answers: Answers, defender: Fighter | None = None) -> Odds | None:
        if answers.get(DEFENCE) == EVADE:
            return EVADED
        odds = super().odds(answers, defender)
        if not (odds and odds.distribution and defender):
            return odds
        damage = self._with_spell(odds.distribution, odds.chance or Fraction(), _for_this_target(answers), defender)
        if defender.is_fragile:
            # A broken mask takes all their Health, and so only once.
            damage = gathered((min(amount, defender.held(HEALTH)), chance) for amount, chance in damage.items())
        return replace(odds, mean=mean_of(damage), distribution=damage)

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

    def _distance_to_guard(self, answers: Answers) -> int:
        """Give how far the attacker ends from whoever rolls the defence."""
        if self.ability == JUMP_STRIKE:
            return ADJACENT
        return int(answers.get("cover_distance" if self.cover(answers) else "distance", 0))

    # Ruling: replies.
    def _can_be_answered(self, answers: Answers) -> bool:
        return self.style.defended and not answers.get("is_reply")


def _for_this_target(answers: Answers) -> Answers:
    """Counters and a spell are paid for once, so only the first target meets them."""
    return {**answers, "counters": 0, "spell": NO_SPELL} if answers.get("place") else answers
