"""The attack, and each ability that changes how it is rolled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

from rules.gear import Belonging
from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.saluna.actions.spells import Cast, spells_for_weapon
from rules.saluna.catalog.effects import titled
from rules.saluna.catalog.types import Consumable
from rules.saluna.combat.attack import AttackQuestion
from rules.saluna.combat.blows import Blow, odds_of, offer_counter, whether
from rules.saluna.combat.damage import inflict, is_down, usual_turns
from rules.saluna.combat.effects import WEAKNESS
from rules.saluna.combat.fighter import Fighter
from rules.saluna.sheet.gear import DUAL_GRASP
from rules.saluna.sheet.origins import CHECKED
from rules.saluna.sheet.pools import BLOODLETTING, SURE_SHOT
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
LUCK = whether("luck", "They have a Merfaer's Luck", 1)
PERIMETER = Prompt("perimeter", "Break their", "power", [Choice(key, titled(key)) for key in CHECKED])
NO_SPELL = "none"


@dataclass(frozen=True)
class Style:
    rolls: tuple[str, ...] = ("power",)
    """The perimeter for each blow."""
    defended: bool = True
    takes: Literal["melee", "ranged"] | None = None
    charged: bool = False
    breaks: bool = False
    shoots: bool = True
    """It spends ammunition, if the weapon takes any."""
    pairs: bool = False
    """With Dual Grasp, a second weapon repeats its blows."""
    title: str = ""


STYLES = {
    "double-strike": Style(("power", "speed"), pairs=True),
    "bushido": Style(("toughness",), takes="melee", shoots=False),
    "eagle-eye-shot": Style(("speed",), defended=False, takes="ranged"),
    "stab-through": Style(("speed",), shoots=False, title="Stab Through: the foe behind"),
    "sure-shot": Style(charged=True),
    "perimeter-break": Style(breaks=True),
}


class Attack(Action):
    group = ATTACKS
    styles: Mapping[str, Style] = STYLES

    def __init__(self, user: Fighter, ability: str = "") -> None:
        self.user, self.ability, self.style = user, ability, self.styles.get(ability, Style())
        self.weapons, self.steel = user.repertoire.loadout.weapons, user.repertoire.steel
        if entry := user.catalog.abilities.get(ability):
            self.key, self.name = f"attack.{ability}", self.style.title or entry.name
            self.description = entry.description
        else:
            self.key, self.name = "attack", listed([arm.name for arm in self.weapons[:2]]) or "Bare hands"
            self.description = "Beat their total to deal the margin, plus the face of each critical die."
        paired = self.style.pairs and len(self.weapons) > 1 and user.knows(DUAL_GRASP)
        self.perimeters = self.style.rolls * (2 if paired else 1) * (self.steel.steel_blows if self.steel else 1)
        self.ammunition = sorted({arm.family.ammunition or "" for arm in self.weapons if self.style.shoots} - {""})
        self.stock = listed([f"{number(self.shots(kind))} {kind}" for kind in self.ammunition])
        self.spells = spells_for_weapon(user)
        self.asks = list(self._asks())

    @cached_property
    def figures(self) -> list[Stat]:  # type: ignore[override]  # Only a page needs them, so a simulated fight skips them.
        (first, *others), stats = self.style.rolls, self.user.sheet.stats
        further = [stats[key] for key in (*others, "critical", "miss") if key in stats]
        return self.user.figures(first, self.user.bonus("attack_bonus", first)) + further

    def _asks(self) -> Iterator[Prompt]:
        if self.style.defended:
            yield from (TOUGHNESS, DEFENSE_BONUS)
        yield whether("evasion", "They have Blink", self.user.catalog.statuses["blink"].evades_percent)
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

    def costs(self, answers: Answers) -> Mapping[str, int]:
        costs = {BLOODLETTING: answers.get("counters", 0), SURE_SHOT: self.style.charged * self.user.held(SURE_SHOT)}
        return {pool: cost for pool, cost in costs.items() if cost}

    def obstacle(self, answers: Answers) -> str:
        if self.style.charged and not self.user.held(SURE_SHOT):
            return "Take aim first."
        held = {"ranged" if arm.family.ammunition else "melee" for arm in self.weapons}
        if self.style.takes and self.style.takes not in held:
            return f"This takes a {self.style.takes} weapon."
        for kind in self.ammunition:
            if (shots := self.shots(kind)) < len(self.perimeters):
                return f"You have {'too few' if shots else 'no'} {kind}. Buy more, or put the weapon away."
        return ""

    def odds(self, answers: Answers, guard: Fighter | None = None) -> Odds | None:
        blows = self.blows(answers)
        if (odds := odds_of(blows, guard)) is None:
            return None
        if self.style.breaks:
            return Odds(odds.chance, chance_of="to hit")
        return replace(Odds.of_attack(odds), chance_of="to hit" + " at least once" * (len(blows) > 1))

    def perform(self, scene: Scene, answers: Answers) -> None:
        aimed = [own for _, own in scene.aimed] or [answers]
        self._spend_ammunition(scene, sum(len(self.perimeters_at(own)) for own in aimed))
        scene.at_each_target(answers, self.strike)

    def perimeters_at(self, answers: Answers) -> Sequence[str]:
        """Of the blows at one target."""
        return self.perimeters

    def reply(self, scene: Scene, answers: Answers) -> None:
        """The target's, to being hit."""
        offer_counter(scene, scene.target, self.user.rules)

    def strike(self, scene: Scene, answers: Answers) -> None:
        blows = self.blows(answers)
        rules = self.user.rules
        hits = [
            outcome
            for blow in blows
            if not is_down(scene.actor) and (outcome := blow.strike(scene, scene.actor, scene.target, rules)).hit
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
        elif len(blows) > 1:
            result = f"{len(hits)} of {len(blows)} hit, for {number(damage)}"
        else:
            result = f"Hit for {number(damage)}"
        # A broken mask takes all the Health that its wearer had.
        fragile = (
            [scene.target] if hits and scene.target and Fighter(scene.target, rules).has_trait("fragility") else []
        )
        scene.conclude(result, bool(hits), damage, numbers_of=fragile, otherwise="Hit")
        if hits:
            self.reply(scene, answers)

    def blows(self, answers: Answers) -> list[Blow]:
        user = self.user
        return [
            Blow(
                AttackQuestion.model_construct(
                    power=user.dice(perimeter),
                    toughness=max(answers.get("toughness", 0), 0),
                    critical=user.sheet["critical"],
                    attack_bonus=user.bonus("attack_bonus", perimeter).value
                    + (0 if place else answers.get("counters", 0)),
                    defense_bonus=answers.get("defense_bonus", 0),
                    charges=max(user.held(SURE_SHOT), 1) if self.style.charged else 1,
                    luck=bool(int(answers["luck"])),
                ),
                user.percent("miss"),
                int(answers["evasion"]),
                element=self.steel.key if self.steel else None,
                weak=answers.get("weakness") == "yes",
                by_weapon=bool(self.weapons),
                enchanted=self.steel is not None,
                harmless=self.style.breaks,
            )
            for place, perimeter in enumerate(self.perimeters_at(answers))
        ]

    def _after_a_hit(self, scene: Scene, answers: Answers, hits: int) -> None:
        rules = self.user.rules
        if self.style.breaks and scene.target:
            scene.target.add_status("broken", None, hits, answers["perimeter"], stacks=True)
        if self.steel and self.steel.steel_gives:
            status = rules.catalog.statuses[self.steel.steel_gives]
            inflict(scene, scene.target, status, usual_turns(status, rules), rules)

    def _holders(self, kind: str) -> list[Belonging]:
        gear = self.user.gear.values()
        return [thing for thing in gear if isinstance(thing.item, Consumable) and thing.item.ammunition == kind]

    def shots(self, kind: str) -> int:
        return sum(thing.uses_left for thing in self._holders(kind))

    def _spend_ammunition(self, scene: Scene, blows: int) -> None:
        for kind in self.ammunition:
            owed = blows
            for thing in self._holders(kind):
                if shots := min(owed, thing.uses_left):
                    scene.actor.use_up(thing, shots)
                    owed -= shots

    @classmethod
    def all_of(cls, user: Fighter) -> Iterator[Self]:
        yield cls(user)
        yield from (cls(user, ability) for ability in cls.styles if user.knows(ability))
