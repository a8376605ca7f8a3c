"""Roll Mind, then cast any known spell whose number is at most the total."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, partial

from rules.dice import MAX_POOL, pool_totals
from rules.dice_pools import SIDES, DicePool
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.saluna.catalog.effects import TARGETS, titled
from rules.saluna.catalog.types import Spell
from rules.saluna.character import Casting
from rules.saluna.combat.defence import ACCEPT, DEFENCE
from rules.saluna.combat.effects import AppliedEffect, effect_prompts, is_harmful, recipient
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.spells import counter_must_beat, weapon_tier
from rules.wording import counted, number

SPELLS = "Spells"
CASTING = ("play", "casting")
THEIR_MIND = Prompt("mind", "Their Mind, to counter", 1, least=0, most=MAX_POOL, shared=True, target_stat="mind")
THEIR_BONUS = Prompt("magic_bonus", "Their bonus", 0, least=-100, most=100, shared=True, target_stat="magic_bonus")


# Ruling: blue-arts.
def spells_for_weapon(user: Fighter) -> dict[str, Spell]:
    """List the spells that Blue Arts can deliver with the Mind roll that is waiting."""
    casting = user.character.play.casting
    if casting is None or not user.abilities.loadout.weapons or not user.dice("mind"):
        return {}
    tier = weapon_tier(user.tiers, user.catalog)
    return {
        spell.key: spell
        for spell in user.spells
        if spell.tier <= tier
        and spell.number <= casting.highest
        and not spell.automatic
        and spell.effect.targets != "self"
    }


@cache
def _ways_at_most(total: int, dice: int) -> int:
    return sum(ways for rolled, ways in pool_totals(dice).items() if rolled <= total)


class MindAction(Action):
    group = SPELLS

    def __init__(self, user: Fighter) -> None:
        self.user, self.mind, self.casting = user, user.dice("mind"), user.character.play.casting
        self.bonus = user.sheet["magic_bonus"]

    def obstacle(self, answers: Answers) -> str:
        return "" if self.mind else "You have no Mind dice to roll."

    def totals(self) -> dict[int, Fraction]:
        """Give the chance of each Mind total."""
        return DicePool(self.mind, self.bonus).chances()

    def roll(self, scene: Scene) -> Casting:
        total = scene.dice.total(self.mind, SIDES, "Mind") + self.bonus
        return Casting(total=total, highest=total)


# Book: Magic Schools.
class RollMind(MindAction):
    key = "magic"
    description = "Roll first and then choose, or go straight for a spell: if the roll falls short, it stands."

    def __init__(self, user: Fighter) -> None:
        super().__init__(user)
        self.name, self.figures = "Mind for magic", user.figures("mind", user.bonus("magic_bonus", "mind"))
        if self.casting:
            self.stock, self.verb = f"Rolled {number(self.casting.total)}", "Reroll"
            spells = "a spell" if self.casting.spells == 1 else counted(self.casting.spells, "spell")
            self.description = f"Cast {spells} numbered {number(self.casting.highest)} or less before the next round."

    def perform(self, scene: Scene, answers: Answers) -> None:
        casting = self.roll(scene)
        scene.actor.write(CASTING, casting.document())
        within = sum(spell.number <= casting.total and not spell.automatic for spell in self.user.spells)
        scene.conclude(f"Rolled {number(casting.total)}", total=casting.total)
        scene.say(f"{counted(within, 'spell')} to choose from.")


# Book: Magics.
class Cast(MindAction):
    """Cast a spell with the Mind roll that is waiting, or else make one."""

    verb = "Cast"

    def __init__(self, user: Fighter, spell: Spell) -> None:
        super().__init__(user)
        self.spell, self.key, self.name, self.description = spell, f"spell.{spell.key}", spell.name, spell.description
        self.stock = f"{titled(spell.school)} {spell.number}"
        sure = spell.uninterruptible or user.forbidden_by("interruption")
        helps = spell.effect.healing or spell.effect.gives or spell.effect.targets == "allies"
        self.harmful = is_harmful(spell.effect, user.rules) or (spell.offensive and not helps)
        self.can_be_countered = spell.offensive and not sure
        counter = [THEIR_MIND, THEIR_BONUS] if self.can_be_countered else []
        self.asks = [*counter, *effect_prompts(spell.effect, harmful=self.harmful)]

    def obstacle(self, answers: Answers) -> str:
        if self.casting and self.spell.number > self.casting.highest:
            return f"This roll reaches only {number(self.casting.highest)}."
        return super().obstacle(answers)

    def odds(self, answers: Answers, defender: Fighter | None = None) -> Odds | None:
        """Work out the odds of rolling the spell, getting it past a counter, and its working."""
        if self.mind > MAX_POOL or self.obstacle(answers):
            return None
        odds = self.odds_from({self.casting.total: Fraction(1)} if self.casting else self.totals(), answers, defender)
        return None if odds is None or odds.chance == 1 else odds

    def odds_from(self, totals: Mapping[int, Fraction], answers: Answers, defender: Fighter | None) -> Odds | None:
        """`totals` has the chance of each Mind roll with which it would be cast."""
        if self._countering(answers) > MAX_POOL and answers.get("on") == "other":
            return None
        landing: defaultdict[int, Fraction] = defaultdict(Fraction)
        for total, chance in totals.items():
            landing[self.times(total)] += chance * self.chance_to_land(total, answers, defender)
        return self.applied(answers).odds(landing, defender)

    def chance_to_land(self, total: int, answers: Answers, defender: Fighter | None) -> Fraction:
        other = answers.get("on") == "other"
        reflected = defender and other and any(status.reflects for status in defender.statuses)
        if reflected or (defender and defender.forbidden_by("magic")) or total < self.spell.number:
            return Fraction()
        defense = self._countering(answers) if other else 0
        holds = min(self._to_beat(total) - answers.get("magic_bonus", 0), SIDES * defense) if defense else 0
        return Fraction(_ways_at_most(holds, defense), SIDES**defense)

    def perform(self, scene: Scene, answers: Answers) -> None:
        spell, casting = self.spell, self.casting or self.roll(scene)
        if spell.number > casting.highest:
            scene.actor.write(CASTING, casting.document())
            rolled = f"Rolled only {number(casting.total)}"
            scene.conclude(rolled, success=False, numbers_of=[scene.actor], otherwise="Rolled too low")
            scene.say(f"It takes {spell.number}. The roll stands, so choose a lower spell.", numbers_of=[scene.actor])
            return
        if spell.effect.extra_spells:
            doubled = Casting(total=casting.total, highest=spell.number - 1, spells=spell.effect.extra_spells)
            scene.actor.write(CASTING, doubled.document())
            scene.conclude(f"Choose {counted(doubled.spells, 'spell')} below {spell.number}", success=True)
            return
        self._spend(scene, casting)
        for joining in self._automatic_spells(casting.total):
            spread = ", for a whole side" if joining.effect.targets == "side" else ""
            scene.say(f"{joining.name} joins it{spread}.")
        if spell.effect.targets not in ("one", "self"):
            scene.say(f"It covers {TARGETS[spell.effect.targets]}.")
        scene.at_each_target(answers, partial(self._reach, casting.total))

    @property
    def covers_many(self) -> bool:
        automatic_spells = self._automatic_spells(self.casting.total) if self.casting else []
        return any(spell.effect.targets not in ("one", "self") for spell in (self.spell, *automatic_spells))

    def _reach(self, total: int, scene: Scene, answers: Answers) -> None:
        victim = recipient(scene, answers)
        if victim is not scene.actor and (defense := self._countering(answers)):
            counter = scene.dice.theirs.total(defense, SIDES, "Their Mind") + answers["magic_bonus"]
            if counter > self._to_beat(total):
                scene.conclude(f"Countered with {number(counter)}", False, numbers_of=[victim], otherwise="Countered")
                return
        self.applied(answers, total).as_spell(scene, victim)

    def _countering(self, answers: Answers) -> int:
        """Count the dice that are rolled against the spell."""
        return 0 if answers.get(DEFENCE) == ACCEPT else max(int(answers.get("mind", 0)), 0)

    def on_weapon(self, scene: Scene, *, hit: bool) -> None:
        """With Blue Arts, a hit takes the place of the Mind contest."""
        if self.casting:
            self._spend(scene, self.casting)
            if hit:
                self.applied({}, self.casting.total).as_spell(scene, scene.target)
            scene.say(f"{self.name}: {(scene.public_result or scene.report.result) if hit else 'lost'}.")

    def _spend(self, scene: Scene, casting: Casting) -> None:
        scene.actor.write(CASTING, {"spells": casting.spells - 1} if casting.spells > 1 else None)

    def _to_beat(self, total: int) -> int:
        return counter_must_beat(total, self.spell.number, self.user.rules.house) + self.user.sheet["uncountered_bonus"]

    def _automatic_spells(self, total: int) -> list[Spell]:
        """List the spells that join it by themselves at this total, such as Ra-ify."""
        return [spell for spell in self.user.automatic_spells if spell.number <= total]

    def times(self, total: int) -> int:
        return max((spell.effect.multiplies for spell in self._automatic_spells(total)), default=1)

    def applied(self, answers: Answers, total: int = 0) -> AppliedEffect:
        weak = answers.get("weakness") == "yes"
        return AppliedEffect(self.spell.effect, self.user.rules, weak, self.mind, self.times(total), self.description)


def spell_actions(user: Fighter) -> Iterator[Action]:
    if user.spells:
        yield RollMind(user)
        yield from (Cast(user, spell) for spell in user.spells if not spell.automatic)
