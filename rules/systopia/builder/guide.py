"""What the Systopia builder asks beyond the sheet: the price of the next step, and the options at each list."""

from functools import cached_property

from rules.documents import Document, split
from rules.fields import next_order
from rules.game import Guide
from rules.gear import Belongings, belongings
from rules.options import Choice, Option, new_id, shortfall
from rules.sheet import Stat
from rules.systopia.builder.attacks import AttackOptions
from rules.systopia.builder.moveset import MovesetGuide
from rules.systopia.catalog.types import Ability, SystopiaRules
from rules.systopia.character import SystopiaCharacter
from rules.systopia.sheet import attack_rules as attack_requirements
from rules.systopia.sheet import elements, skills
from rules.systopia.sheet import status_effects as status
from rules.systopia.sheet.abilities import ability_cost, highest_rank
from rules.systopia.sheet.levels import LEAST_STAT, MAX_LEVEL, MOST_STAT, exp_for, stat_cost
from rules.systopia.sheet.move import Move
from rules.systopia.sheet.moveset import in_slot_order
from rules.systopia.sheet.stats import SUPER_BONUS_STATS
from rules.wording import counted, number

MAIN_NUMBERS = ("damage", "accuracy", "dc", "tp", "sp")


class SystopiaGuide(Guide[SystopiaCharacter, SystopiaRules]):
    stat_range = (LEAST_STAT, MOST_STAT)
    super_bonus_stats = SUPER_BONUS_STATS
    count_range = staticmethod(attack_requirements.count_range)
    highest_rank = staticmethod(highest_rank)
    in_slot_order = staticmethod(in_slot_order)
    most_ranks = staticmethod(skills.most_ranks)
    no_save_obstacle = staticmethod(status.no_save_obstacle)
    resistance_key = staticmethod(elements.resistance_key)
    skill_key = staticmethod(skills.skill_key)
    status_of = staticmethod(status.status_of)

    @cached_property
    def moveset(self) -> MovesetGuide:
        return MovesetGuide(self.character.build, self.ruleset.catalog, self.sheet)

    @cached_property
    def gear(self) -> Belongings:
        return belongings(self.character.gear, self.ruleset.items)

    def options(self, path: str) -> list[Option] | None:
        match split(path):
            case ("exp",):
                return [self._level_option(level) for level in range(1, MAX_LEVEL + 1)]
            case ("abilities",):
                return [self._ability_option(ability) for ability in self.ruleset.catalog.abilities.values()]
            case ("attacks",):
                return self.moveset.options()
            case ("attacks", attack_id, *rest) if attack_id in self.moveset.moves:
                attack = AttackOptions(self.moveset.moves[attack_id], self.sheet, self.gear, self.ruleset)
                lists = {"benefits": attack.benefits, "drawbacks": attack.drawbacks, "status.effects": attack.effects}
                return lists[".".join(rest)]() if ".".join(rest) in lists else None
        return super().options(path)

    @property
    def weapons(self) -> list[Choice]:
        return [Choice(thing.id, thing.name) for thing in self.gear.values() if thing.kind == "weapon"]

    def stray_weapon(self, gear_id: str | None) -> list[Choice]:
        """What to call an attack's weapon if it isn't among `weapons`."""
        thing = self.gear.get(gear_id or "")
        if gear_id is None or (thing and thing.kind == "weapon"):
            return []
        return [Choice(gear_id, thing.name if thing else "A weapon that is gone")]

    @property
    def harmful_effects(self) -> list[Choice]:
        effects = self.ruleset.catalog.status_effects.values()
        return [Choice(effect.key, effect.name) for effect in effects if not effect.positive]

    @property
    def ability_stats(self) -> list[str]:
        grants = (grant for ability in self.ruleset.catalog.abilities.values() for grant in ability.grants)
        return [grant.stat for grant in grants if grant.label and grant.stat in self.sheet.stats]

    def main_numbers(self, move: Move) -> list[tuple[str, Stat]]:
        stats = self.sheet.attacks[move.id].stats
        return [(key, stats.get(f"{key}_paid", stats[key])) for key in MAIN_NUMBERS if key in stats]

    def other_numbers(self, move: Move) -> list[tuple[str, Stat]]:
        shown = [stat for _, stat in self.main_numbers(move)]
        return [(key, stat) for key, stat in self.sheet.attacks[move.id].stats.items() if stat not in shown]

    def target_choices(self, move: Move) -> list[Choice]:
        damage = self.sheet.attacks[move.id].stats["damage"].value
        targets = ("enemy", "ally", "self", "area")
        return [Choice(target, target.title(), status.target_obstacle(move, target, damage)) for target in targets]

    def is_harmful(self, move: Move) -> bool:
        """Saves and breaks matter only then."""
        harmful = {choice.value for choice in self.harmful_effects}
        return any(chosen.effect in harmful for chosen in status.status_of(move).effects.values())

    def next_point_cost(self, stat: int) -> int | None:
        return stat_cost(stat + 1) - stat_cost(stat) if stat < MOST_STAT else None

    def next_rank_cost(self, ability: Ability, rank: int) -> int | None:
        return ability_cost(rank + 1) - ability_cost(rank) if rank < highest_rank(ability) else None

    def level_patch(self, level: int) -> Document | None:
        """Progress toward the next level is kept, as far as it fits."""
        progress = max(self.character.build.exp - exp_for(self.sheet["level"]), 0)
        exp = min(exp_for(level) + progress, exp_for(level + 1) - 1)
        return {"build": {"exp": exp}} if 1 <= level <= MAX_LEVEL else None

    def new_super_bonus(self) -> Document:
        bonus = {"name": "", "order": next_order(self.character.build.super_bonuses)}
        return {"build": {"super_bonuses": {new_id(): bonus}}}

    def _level_option(self, level: int) -> Option:
        exp = exp_for(level)
        return Option(str(level), f"Level {level}", {"build": {"exp": exp}}, cost=f"{number(exp)} EXP")

    def _ability_option(self, ability: Ability) -> Option:
        rank = max(self.character.build.abilities.get(ability.key, 0), 0)
        cost, budgets = self.next_rank_cost(ability, rank), self.sheet.budgets
        option = Option(
            ability.key, ability.name, {"build": {"abilities": {ability.key: rank + 1}}}, ability.description
        )
        if cost is None:
            option.unavailable = "Already at its highest tier."
            return option
        option.cost = f"Costs {counted(cost, 'point')}"
        option.effects = [f"Rank {rank + 1}: {ability.effect(rank + 1)}"]
        option.caution = shortfall(cost, budgets["ability_points"].left)
        if ability.innate and budgets["innate_points"].left < 1:
            option.unavailable = "Adapted and Hyper share your first five points, and those are spent."
        return option
