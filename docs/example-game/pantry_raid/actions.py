"""What a mouse can do: nip and nibble."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rules.dice import pool_totals
from rules.gear import Belonging, belongings
from rules.odds import AttackOdds, Outcome
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Combatant, Scene
from rules.play.items import UseItem, usable
from rules.play.playbook import Playbook
from rules.sheet import Sheet

from .catalog.types import Snack, Status
from .character import Mouse
from .house_rules import PantryRules


class Nip(Action):
    key, name, group = "nip", "Nip", "Attacks"
    description = "Roll 2d6 and add Accuracy. It hits if that reaches the target's Dodge."
    asks = (Prompt("dodge", "Target's Dodge", 7, target_stat="dodge"),)

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.figures = [sheet.stats["accuracy"], sheet.stats["damage"]]

    def outcome(self, roll: int, dodge: int) -> Outcome:
        # Ruling: ties.
        hit = roll + self.sheet["accuracy"] >= dodge
        return Outcome(hit, self.sheet["damage"] if hit else 0)

    def odds(self, answers: Answers) -> Odds:
        ways: Counter[Outcome] = Counter()
        for roll, count in pool_totals(2).items():
            ways[self.outcome(roll, answers["dodge"])] += count
        return Odds.of_attack(AttackOdds(ways))

    def perform(self, scene: Scene, answers: Answers) -> None:
        hit, damage = self.outcome(scene.dice.total(2, 6, "Nip"), answers["dodge"])
        if scene.target:
            scene.target.change("hp", -damage)
        scene.conclude(f"Hit for {damage}" if hit else "Miss", hit, damage)


class Nibble(UseItem):
    def __init__(self, belonging: Belonging, snack: Snack, status: Status | None) -> None:
        super().__init__(belonging)
        self.snack, self.status = snack, status

    def take_effect(self, scene: Scene, answers: Answers) -> None:
        eater = scene.target or scene.actor
        eater.change("hp", self.snack.heals)
        if self.status:
            eater.add_status(self.status.key, self.status.rounds)
            scene.say(f"{eater.character.name}: {self.status.name}.")
        scene.conclude("Delicious")


class PantryPlaybook(Playbook[Mouse, PantryRules]):
    currency = "{} buttons"

    @property
    def statuses(self) -> Mapping[str, Status]:
        return self.rules.catalog.statuses

    def status_rounds(self, key: str) -> int | None:
        return self.statuses[key].rounds if key in self.statuses else None

    def actions(self, combatant: Combatant[Mouse]) -> Iterator[Action]:
        yield Nip(combatant.sheet)
        for belonging in usable(belongings(combatant.character.gear, self.rules.items).values()):
            if isinstance(snack := belonging.item, Snack):
                yield Nibble(belonging, snack, self.statuses.get(snack.status or ""))
            else:
                yield UseItem(belonging)
