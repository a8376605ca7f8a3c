"""What the Systopia builder asks beyond the sheet: the price of the next step, and the options at each list."""

from functools import cached_property

from rules.documents import Document, split
from rules.fields import next_order
from rules.game import Guide
from rules.gear import Belongings, belongings
from rules.options import Choice, Option, new_id
from rules.sheet import Stat
from rules.systopia.builder.abilities import ability_option, next_rank_cost
from rules.systopia.builder.attacks import AttackOptions
from rules.systopia.builder.moveset import MovesetGuide
from rules.systopia.catalog.modifiers import resistance_key, skill_key
from rules.systopia.character import SystopiaCharacter
from rules.systopia.house_rules import SystopiaRules
from rules.systopia.sheet import attack_rules
from rules.systopia.sheet.abilities import highest_rank
from rules.systopia.sheet.attacks import BuiltAttack
from rules.systopia.sheet.levels import MAX_LEVEL, SUPER_BONUS_STATS, exp_for
from rules.systopia.sheet.moveset import in_slot_order
from rules.systopia.sheet.skills import most_ranks
from rules.systopia.sheet.stats import LEAST_STAT, MOST_STAT, stat_cost
from rules.wording import number

MAIN_NUMBERS = ("damage", "accuracy", "dc", "tp", "sp")


class SystopiaGuide(Guide[SystopiaCharacter, SystopiaRules]):
    stat_range = (LEAST_STAT, MOST_STAT)
    super_bonus_stats = SUPER_BONUS_STATS
    count_range = staticmethod(attack_rules.count_range)
    highest_rank = staticmethod(highest_rank)
    in_slot_order = staticmethod(in_slot_order)
    most_ranks = staticmethod(most_ranks)
    next_rank_cost = staticmethod(next_rank_cost)
    no_save_obstacle = staticmethod(attack_rules.no_save_obstacle)
    resistance_key = staticmethod(resistance_key)
    skill_key = staticmethod(skill_key)

    @cached_property
    def moveset(self) -> MovesetGuide:
        return MovesetGuide(self.character, self.ruleset.catalog, self.sheet)

    @cached_property
    def gear(self) -> Belongings:
        return belongings(self.character.gear, self.ruleset.items)

    def options(self, path: str) -> list[Option] | None:
        match split(path):
            case ("exp",):
                return [self._level_option(level) for level in range(1, MAX_LEVEL + 1)]
            case ("abilities",):
                ranks, abilities = self.character.build.abilities, self.ruleset.catalog.abilities
                return [ability_option(each, max(ranks.get(key, 0), 0), self.sheet) for key, each in abilities.items()]
            case ("attacks",):
                return self.moveset.options()
            case ("attacks", attack_id, *rest) if attack_id in self.moveset.attacks:
                attack = AttackOptions(self.moveset.attacks[attack_id], self.sheet, self.gear, self.ruleset)
                lists = {"benefits": attack.benefits, "drawbacks": attack.drawbacks, "status.effects": attack.effects}
                return lists[".".join(rest)]() if ".".join(rest) in lists else None
        return super().options(path)

    @property
    def weapons(self) -> list[Choice]:
        return [Choice(belonging.id, belonging.name) for belonging in self.gear.values() if belonging.kind == "weapon"]

    def stray_weapon(self, gear_id: str | None) -> list[Choice]:
        """Name an attack's weapon if it isn't among `weapons`."""
        belonging = self.gear.get(gear_id or "")
        if gear_id is None or (belonging and belonging.kind == "weapon"):
            return []
        return [Choice(gear_id, belonging.name if belonging else "A weapon that is gone")]

    @property
    def harmful_effects(self) -> list[Choice]:
        effects = self.ruleset.catalog.status_effects.values()
        return [Choice(effect.key, effect.name) for effect in effects if not effect.positive]

    @property
    def ability_stats(self) -> list[str]:
        """The keys of the numbers that are on the sheet only because something modifies them."""
        modifiers = (each for ability in self.ruleset.catalog.abilities.values() for each in ability.modifiers)
        return list(dict.fromkeys(each.stat for each in modifiers if each.heading and each.stat in self.sheet.stats))

    def main_numbers(self, attack: BuiltAttack) -> list[tuple[str, Stat]]:
        stats = self.sheet.attacks[attack.id].stats
        return [(key, stats.get(f"{key}_paid", stats[key])) for key in MAIN_NUMBERS if key in stats]

    def other_numbers(self, attack: BuiltAttack) -> list[tuple[str, Stat]]:
        shown = [stat for _, stat in self.main_numbers(attack)]
        return [(key, stat) for key, stat in self.sheet.attacks[attack.id].stats.items() if stat not in shown]

    def printed_numbers(self, attack: BuiltAttack) -> list[tuple[str, Stat]]:
        """List them all. Each key becomes an element's id, so a cost that isn't the one paid gets its own."""
        others = [(f"{key}_listed" if key in MAIN_NUMBERS else key, stat) for key, stat in self.other_numbers(attack)]
        return self.main_numbers(attack) + others

    def target_choices(self, attack: BuiltAttack) -> list[Choice]:
        damage = self.sheet.attacks[attack.id].stats["damage"].value
        targets = ("enemy", "ally", "self", "area")
        return [
            Choice(target, target.title(), attack_rules.target_obstacle(attack, target, damage)) for target in targets
        ]

    def is_harmful(self, attack: BuiltAttack) -> bool:
        """Tell whether the status has a negative effect, without which saves and breaks don't matter."""
        harmful = {choice.value for choice in self.harmful_effects}
        return any(chosen.effect in harmful for chosen in attack.status.effects.values())

    def next_point_cost(self, stat: int) -> int | None:
        return stat_cost(stat + 1) - stat_cost(stat) if stat < MOST_STAT else None

    def level_patch(self, level: int) -> Document | None:
        """Set the level, keeping as much progress toward the next one as fits."""
        progress = max(self.character.build.exp - exp_for(self.sheet["level"]), 0)
        exp = min(exp_for(level) + progress, exp_for(level + 1) - 1)
        return {"build": {"exp": exp}} if 1 <= level <= MAX_LEVEL else None

    def new_super_bonus(self) -> Document:
        bonus = {"name": "", "order": next_order(self.character.build.super_bonuses)}
        return {"build": {"super_bonuses": {new_id(): bonus}}}

    def _level_option(self, level: int) -> Option:
        exp = exp_for(level)
        return Option(str(level), f"Level {level}", {"build": {"exp": exp}}, cost=f"{number(exp)} EXP")
