"""Roll Mind, then cast any known spell whose number is at most the total."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial

from rules.battle.battlefield import Battlefield
from rules.dice import MAX_POOL
from rules.dice_pools import SIDES
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.saluna.actions.areas import reach_all
from rules.saluna.actions.prompts import LUCK, effect_prompts, has_luck, is_weak, miss_chance, recipient
from rules.saluna.catalog.effects import TARGETS, titled
from rules.saluna.catalog.types import Spell
from rules.saluna.character import Casting
from rules.saluna.combat.areas import Spread, only, side_of
from rules.saluna.combat.defence import ACCEPT, DEFENCE, usual_against_spell
from rules.saluna.combat.dice import Rerolls, chance_of_at_most, chances_of, roll_for_luck, roll_pool
from rules.saluna.combat.effects import AppliedEffect, is_harmful
from rules.saluna.combat.fighter import Fighter
from rules.saluna.combat.mastery import lend
from rules.saluna.sheet.spells import counter_must_beat, weapon_tier
from rules.sheet import Stat
from rules.wording import counted, number

SPELLS, MUMMER = "Spells", "mummer"
CASTING = ("play", "casting")
THEIR_MIND = Prompt("mind", "Their Mind, to counter", 1, least=0, most=MAX_POOL, shared=True, target_stat="mind")
THEIR_BONUS = Prompt("magic_bonus", "Their bonus", 0, least=-100, most=100, shared=True, target_stat="magic_bonus")


# Ruling: blue-arts.
def spells_for_weapon(user: Fighter, highest: int | None = None) -> dict[str, Spell]:
    """List the spells that Blue Arts can deliver with this Mind total, or else with the roll that is waiting."""
    if highest is None:
        casting = user.character.play.casting
        highest = casting.highest if casting and not casting.targets else 0
    if highest < 1 or not user.abilities.loadout.weapons or not user.dice("mind"):
        return {}
    tier = weapon_tier(user.can.tiers, user.catalog)
    return {
        key: spell
        for key, spell in user.spells.items()
        if spell.tier <= tier and spell.number <= highest and not spell.automatic and spell.effect.targets != "self"
    }


class MindAction(Action):
    group = SPELLS

    def __init__(self, user: Fighter) -> None:
        self.user, self.mind, self.casting = user, user.dice("mind"), user.character.play.casting
        self.bonus = user.sheet["magic_bonus"]

    def obstacle(self, answers: Answers) -> str:
        return "" if self.mind else "You have no Mind dice to roll."

    def totals(self, *, luck: bool = False) -> dict[int, Fraction]:
        """Give the chance of each Mind total: of the roll that is waiting, or else of a new one."""
        if self.casting is None:
            return chances_of(self.mind, Rerolls.of(self.user, luck=luck), self.bonus)
        total = self.casting.total
        return chances_of(1, bonus=total - SIDES) if luck and self.casting.has_six else {total: Fraction(1)}

    def roll(self, scene: Scene) -> Casting:
        faces = roll_pool(scene, scene.actor, self.user.rules, self.mind, "Mind")
        total = sum(faces) + self.bonus
        return Casting(total=total, highest=total, has_six=SIDES in faces or None)


def _keep(scene: Scene, casting: Casting) -> None:
    # With its empty fields too, so that nothing is left of an earlier roll.
    scene.actor.write(CASTING, casting.model_dump())


# Book: Magic Schools.
class RollMind(MindAction):
    key, name = "magic", "Mind for magic"
    description = "Roll first and then choose, or go straight for a spell: if the roll falls short, it stands."

    def __init__(self, user: Fighter) -> None:
        super().__init__(user)
        if self.casting:
            self.stock, self.verb = f"Rolled {number(self.casting.total)}", "Reroll"
            spells = "a spell" if self.casting.spells == 1 else counted(self.casting.spells, "spell")
            self.description = f"Cast {spells} numbered {number(self.casting.highest)} or less before the next round."

    @cached_property
    def figures(self) -> list[Stat]:  # type: ignore[override]  # Only a page needs them, so a simulated fight skips them.
        return self.user.figures("mind", self.user.bonus("magic_bonus", "mind"))

    def perform(self, scene: Scene, answers: Answers) -> None:
        casting = self.roll(scene)
        _keep(scene, casting)
        within = sum(spell.number <= casting.total and not spell.automatic for spell in self.user.spells.values())
        scene.conclude(f"Rolled {number(casting.total)}", total=casting.total)
        scene.say(f"{counted(within, 'spell')} to choose from.")


# Book: Mummer.
class RollWithMummer(RollMind):
    key = f"ability.{MUMMER}"

    def __init__(self, user: Fighter) -> None:
        super().__init__(user)
        self.name, self.description = "Mind with Mummer", user.catalog.abilities[MUMMER].description

    def roll(self, scene: Scene) -> Casting:
        casting = super().roll(scene)
        targets = scene.dice.total(1, SIDES, "Mummer")
        scene.say(f"The spell takes {counted(targets, 'target')}, at any range.")
        return casting.model_copy(update={"targets": targets})


# Book: Magics.
class Cast(MindAction):
    """Cast a spell with the Mind roll that is waiting, or else make one."""

    verb = "Cast"

    def __init__(self, user: Fighter, spell: Spell) -> None:
        super().__init__(user)
        self.spell, self.key, self.name, self.description = spell, f"spell.{spell.key}", spell.name, spell.description
        self.effect, self.stock = spell.effect, f"{titled(spell.school)} {spell.number}"
        sure = spell.uninterruptible or user.forbidden_by("interruption")
        helps = spell.effect.healing or spell.effect.gives or spell.effect.targets == "allies"
        self.harmful = is_harmful(spell.effect, user.rules) or (spell.offensive and not helps)
        self.can_be_countered = spell.offensive and not sure
        counter = [THEIR_MIND, THEIR_BONUS] if self.can_be_countered else []
        luck = [LUCK] if self.harmful and spell.effect.targets != "self" else []
        self.asks = [*counter, *effect_prompts(user, spell.effect, harmful=self.harmful), *luck]

    @property
    def mummer_targets(self) -> int:
        return (self.casting and self.casting.targets) or 0

    @property
    def reach(self) -> int | None:
        return None if self.mummer_targets else max(self.user.sheet["casting_range"], 0)

    def covers_side(self, total: int) -> bool:
        """Tell whether it goes to a whole side with this Mind total, by itself or with Phalanx."""
        spells = (self.spell, *self._automatic_spells(total))
        return not self.mummer_targets and any(spell.effect.targets not in ("one", "self") for spell in spells)

    def obstacle(self, answers: Answers) -> str:
        if self.casting and self.spell.number > self.casting.highest:
            return f"This roll reaches only {number(self.casting.highest)}."
        return super().obstacle(answers)

    def odds(self, answers: Answers, defender: Fighter | None = None) -> Odds | None:
        """Work out the odds of rolling the spell, getting it past a counter, and its working."""
        if self.mind > MAX_POOL or self.obstacle(answers):
            return None
        odds = self.odds_from(self.totals(luck=has_luck(answers)), answers, defender)
        return None if odds is None or odds.chance == 1 else odds

    def odds_from(self, totals: Mapping[int, Fraction], answers: Answers, defender: Fighter | None) -> Odds | None:
        """`totals` has the chance of each Mind roll with which it would be cast."""
        if self._countering(answers, defender) > MAX_POOL:
            return None
        follows = Fraction(1)
        if answers.get("strayed"):
            rerolls = Rerolls.of(self.user, luck=has_luck(answers))
            follows -= chance_of_at_most(self.spell.tier - self.bonus - 1, self.mind, rerolls)
        landing: defaultdict[int, Fraction] = defaultdict(Fraction)
        for total, chance in totals.items():
            landing[self.times(total)] += chance * follows * self.chance_to_land(total, answers, defender)
        return self.applied(answers).odds(landing, defender)

    def chance_to_land(self, total: int, answers: Answers, defender: Fighter | None) -> Fraction:
        reflected = defender and answers.get("on") == "other" and defender.reflects
        if reflected or (defender and defender.forbidden_by("magic")) or total < self.spell.number:
            return Fraction()
        if not (defense := min(self._countering(answers, defender), MAX_POOL)):
            return Fraction(1)
        holds = min(self._to_beat(total) - self._counter_bonus(answers, defender), SIDES * defense)
        return chance_of_at_most(holds, defense, Rerolls.of(defender, luck=self.user.is_lucky))

    def perform(self, scene: Scene, answers: Answers) -> None:
        spell, casting = self.spell, self.casting or self.roll(scene)
        if spell.number > casting.highest:
            _keep(scene, casting)
            rolled = f"Rolled only {number(casting.total)}"
            scene.conclude(rolled, success=False, numbers_of=[scene.actor], otherwise="Rolled too low")
            scene.say(f"It takes {spell.number}. The roll stands, so choose a lower spell.", numbers_of=[scene.actor])
            return
        lend(scene, scene.actor, spell, self.user.rules)
        if spells := spell.effect.extra_spells:
            _keep(scene, casting.model_copy(update={"highest": spell.number - 1, "spells": spells}))
            scene.conclude(f"Choose {counted(spells, 'spell')} below {spell.number}", success=True)
            return
        self._spend(scene, casting)
        for joining in self._automatic_spells(casting.total):
            spread = ", for a whole side" if joining.effect.targets == "side" and not casting.targets else ""
            scene.say(f"{joining.name} joins it{spread}.")
        if spell.effect.targets not in ("one", "self") and not casting.targets:
            scene.say(f"It covers {TARGETS[spell.effect.targets]}.")
        reach_all(scene, self, answers, partial(self.spread, casting=casting), partial(self._reach, casting))

    # Book: Phalanx.
    # Ruling: mummer.
    def spread(
        self, field: Battlefield, targets: Sequence[str], answers: Answers, casting: Casting | None = None
    ) -> Spread | None:
        """Find those whom the spell must also reach. Until Mind is rolled, nothing says that Phalanx will join it."""
        casting, caster, revives = casting or self.casting, self.user.id, self.spell.effect.revives
        first = targets[0] if targets else caster
        if self.covers_side(casting.total if casting else 0):
            return side_of(field, caster, first, self.reach or 0, fallen=revives)
        if not (casting and casting.targets and targets):
            return None
        in_sight = (*field.around(caster, field.length, fallen=revives), caster)
        others = [key for key in in_sight if key not in targets and field.is_standing(key) != revives]
        others.sort(key=lambda key: not field.are_allies(key, first))
        return only(field, [*targets, *others[: max(casting.targets - len(targets), 0)]])

    def _reach(self, casting: Casting, scene: Scene, answers: Answers) -> None:
        victim, rules, total = recipient(scene, answers), self.user.rules, casting.total
        if victim is scene.actor:
            answers = {**answers, "on": "self"}
        if casting.has_six and has_luck(answers):
            total += roll_for_luck(scene, scene.actor) - SIDES
            if total < self.spell.number:
                scene.conclude("Their Luck spoils it", success=False)
                return
        if answers.get("strayed") and not self._follows(scene, answers):
            return
        defender = Fighter.now(victim, rules) if victim else None
        if defense := self._countering(answers, defender):
            faces = roll_pool(scene, victim, rules, defense, "Their Mind", luck=self.user.is_lucky)
            counter = sum(faces) + self._counter_bonus(answers, defender)
            if counter > self._to_beat(total):
                scene.conclude(f"Countered with {number(counter)}", False, numbers_of=[victim], otherwise="Countered")
                return
        self.applied(answers, total).as_spell(scene, victim)

    # Book: Casting Range.
    # Ruling: leaving-range.
    def _follows(self, scene: Scene, answers: Answers) -> bool:
        """Make the check for a target who has left Casting Range since the spell was aimed."""
        faces = roll_pool(scene, scene.actor, self.user.rules, self.mind, "Mind, to reach them", luck=has_luck(answers))
        follows = sum(faces) + self.bonus >= self.spell.tier
        scene.say(f"They have left Casting Range, so it takes a check of {self.spell.tier}.")
        if not follows:
            scene.conclude("Out of range", success=False)
        return follows

    def _countering(self, answers: Answers, defender: Fighter | None) -> int:
        """Count the dice that are rolled against the spell. One who wasn't asked does what is usual."""
        if answers.get("on") != "other" or "mind" not in answers:
            return 0
        defence = answers.get(DEFENCE)
        if defence is None and defender and self.user.in_battle:
            defence = usual_against_spell(defender, self.spell.effect)
        return 0 if defence == ACCEPT else max(int(answers["mind"]), 0)

    def _counter_bonus(self, answers: Answers, defender: Fighter | None) -> int:
        return int(answers.get("magic_bonus", 0)) + (defender.counter_bonus if defender else 0)

    def on_weapon(self, scene: Scene, *, hit: bool) -> None:
        """With Blue Arts, a hit takes the place of the Mind contest."""
        if self.casting:
            self._spend(scene, self.casting)
            lend(scene, scene.actor, self.spell, self.user.rules)
            if hit:
                self.applied({}, self.casting.total).as_spell(scene, scene.target)
            scene.say(f"{self.name}: {(scene.public_result or scene.report.result) if hit else 'lost'}.")

    def _spend(self, scene: Scene, casting: Casting) -> None:
        scene.actor.write(CASTING, {"spells": casting.spells - 1} if casting.spells > 1 else None)

    def _to_beat(self, total: int) -> int:
        return counter_must_beat(total, self.spell.number, self.user.rules.house) + self.user.sheet["uncountered_bonus"]

    def _automatic_spells(self, total: int) -> list[Spell]:
        """List the spells that join it by themselves at this total, such as Ra-ify."""
        return [spell for spell in self.user.can.automatic_spells if spell.number <= total]

    def times(self, total: int) -> int:
        return max((spell.effect.multiplies for spell in self._automatic_spells(total)), default=1)

    def applied(self, answers: Answers, total: int = 0) -> AppliedEffect:
        user, numbers = self.user, (is_weak(answers), self.mind, self.times(total))
        return AppliedEffect(
            self.spell.effect, user.rules, *numbers, self.description, miss_chance(user, answers), Rerolls.of(user)
        )


def spell_actions(user: Fighter) -> Iterator[Action]:
    if user.spells:
        yield RollMind(user)
        if user.knows(MUMMER):
            yield RollWithMummer(user)
        yield from (Cast(user, spell) for spell in user.spells.values() if not spell.automatic)
