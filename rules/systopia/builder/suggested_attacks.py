"""Lays out a suggested moveset: what each attack is for, its grade, and its name."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from rules.documents import Document, differences, patch_at, patch_of
from rules.fields import next_order, unused_key
from rules.gear import belongings, equipped
from rules.suggesting.suggester import Candidate
from rules.systopia.builder.attack_design import AttackDesigner, Draft, Purpose
from rules.systopia.builder.attack_wording import described, name_for
from rules.systopia.builder.moveset import MovesetGuide
from rules.systopia.builder.search import Search
from rules.systopia.builder.sparring import STYLES
from rules.systopia.catalog.modifiers import resistance_key
from rules.systopia.catalog.types import Slot
from rules.systopia.sheet.attacks import BuiltAttack
from rules.systopia.sheet.moveset import EXTRA_SPECIAL_COST, FREE_SPECIALS, free_slots

MOST_SPECIALS = 12
MOST_DESIGNED = 30
MOST_DRAWBACKS = 3
WORK_OF_A_DRAFT = 3
PURPOSES: dict[str, Purpose] = {
    "crowd": {"crowd": 1},
    "blasting": {"crowd": 1, "blasting": 0.5},
    "hindering": {"hindering": 1, "damage": 0.7},
    "healing": {"healing": 1},
    "boosting": {"boosting": 1, "healing": 1.5},
    **{style: {"damage": 1} for style in STYLES},
}
RANGE_WEIGHT = 0.4


class SuggestedAttacks:
    def __init__(self, suggester: Search) -> None:
        self.suggester, self.catalog = suggester, suggester.ruleset.catalog
        self.added: dict[str, str] = {}
        """The measure that each new attack is for, by id."""
        given, weights = suggester.given, suggester.role.weights
        # What is already bought counts too, so a strong character isn't given spells for a slight liking of them.
        best = max(1, *(given.sheet[stat] - 9 for stat in STYLES.values()))
        self.styles = {
            style: (weights.get(style, 0) + 0.01) * max(given.sheet[stat] - 9, 1) / best
            for style, stat in STYLES.items()
        }
        self.style = max(self.styles, key=lambda style: self.styles[style] * suggester.taste(style))
        elements = [key for key, each in self.catalog.elements.items() if not each.granted_by_gm]
        own = [each.element for each in given.character.build.attacks.values() if each.element in elements]
        self.element = next(iter(own), None) or max(elements, key=self._liking_for_element)

    def _liking_for_element(self, key: str) -> tuple[bool, float]:
        # One foe's resistance or weakness says nothing of the next foe's.
        return not self.suggester.sparring.foes[0].sheet[resistance_key(key)], self.suggester.taste(key)

    @property
    def moveset(self) -> MovesetGuide:
        now = self.suggester.now
        return MovesetGuide(now.character, self.catalog, now.sheet)

    def add_missing(self) -> None:
        """Add plain attacks, so that stats and abilities have something to improve."""
        for slot in self.moveset.missing:
            self._add(slot)

    def design(self) -> None:
        """Spend the move points, and then each attack's benefit points."""
        grades = self._grades()
        moveset = self.moveset
        # A follow-up may spend no more than its opener, so it comes later.
        attacks = sorted(
            moveset.attacks.values(), key=lambda each: (each.id not in self.added, each.id in moveset.created)
        )
        following = {key for each in grades for key in moveset.attacks[each].design.combo.values()}
        unfinished = [
            each for each in attacks if each.id in grades or each.id in following or self._is_unfinished(each)
        ]
        for attack in unfinished[:MOST_DESIGNED]:
            if self.suggester.work_left <= 0:
                return
            grade = grades.get(attack.id) or self._grade_of_its_openers(attack)
            for candidate in self._candidates(attack, {"grade": grade} if grade else {}):
                if self.suggester.take(candidate):
                    break

    def uses(self) -> Iterator[Candidate]:
        """Offer each special its next grade, and each attack a use for its spare benefit points."""
        moveset, grades = self.moveset, list(self.catalog.grades)
        sheet = self.suggester.now.sheet
        for attack in moveset.own[:MOST_DESIGNED]:
            budget = sheet.attacks[attack.id].budget
            if self._can_rise(attack) and sheet.budgets["move_points"].left > 0:
                yield from self._best(attack, {"grade": grades[attack.grade.move_points + 1]})
            elif budget and budget.left > 0:
                yield from self._best(attack, {})

    def room_for_move_points(self) -> int:
        """Count the move points that the four specials could use beyond those that there are."""
        specials = [each for each in self.moveset.own if self._can_rise(each)]
        room = sum(len(self.catalog.grades) - 1 - each.grade.move_points for each in specials)
        return room - self.suggester.left("move_points")

    def _best(self, attack: BuiltAttack, changes: Document) -> Iterator[Candidate]:
        if candidate := next(self._candidates(attack, changes), None):
            yield candidate

    def _add(self, slot: Slot | None) -> str | None:
        attacks, family = self.suggester.now.character.build.attacks, slot.family if slot else "special"
        attack_id = unused_key(slot.key if slot else "extra-special", attacks)
        design: Document = {"type": family, "order": next_order(attacks)} | ({"slot": slot.key} if slot else {})
        measure = self._next_measure() if family == "special" else self.style
        if family == "special":
            stat = STYLES.get(measure) or STYLES[self.style]
            types = (each for each in self.catalog.attack_types.values() if each.family == "special")
            design["type"] = next(each.key for each in types if each.stat == stat)
            # Only a spell can be given range, and a shot is too weak to heal with.
            if (measure, stat) in (("blasting", "strength"), ("healing", "agility"), ("boosting", "agility")):
                design["type"] = "magical"
            design["element"] = self.element
        elif family == "normal" and self._uses_mental():
            design["uses"] = "mental"
        if weapon := self._weapon():
            design["weapon"] = weapon
        title = slot.name if slot else "Extra special"
        candidate = Candidate(f"build.attacks.{attack_id}", title, patch_at(("build", "attacks", attack_id), design))
        if not self.suggester.take(candidate, measuring=False):
            return None
        self.added[attack_id] = measure
        return attack_id

    def _uses_mental(self) -> bool:
        """Tell whether normals should. A shooter buys Mental for its SP anyway, and needs them once those run out."""
        sheet = self.suggester.given.sheet
        return self.style == "casting" or (self.style == "shooting" and sheet["mental"] >= sheet["strength"])

    def _weapon(self) -> str | None:
        weapons = equipped(belongings(self.suggester.now.character.gear, self.suggester.ruleset.items), "weapon")
        best = max(weapons, key=lambda each: sum(each.bonuses.values()), default=None)
        return best.id if best else None

    def _next_measure(self) -> str:
        """Share the specials out among the measures, in proportion to the role's weights."""
        weights = {key: self.suggester.role.weights.get(key, 0) for key in PURPOSES} | self.styles
        weights[self.style] = max(weights[self.style], self.suggester.role.weights.get(self.style, 0))
        had = Counter(self._measure_of(each) for each in self.moveset.own if each.special)
        return max(weights, key=lambda key: weights[key] * self.suggester.taste(key) / (1 + 2 * had[key]))

    def _measure_of(self, attack: BuiltAttack) -> str:
        """Tell what an attack is for. A given one stays the kind of attack that it is."""
        if attack.id in self.added:
            return self.added[attack.id]
        if attack.effects(positive=True) or (attack.has_status and attack.status.target in ("self", "ally")):
            return "boosting" if attack.heals or attack.status.target != "enemy" else self.style
        if attack.heals:
            return "healing"
        if attack.has_status:
            return "hindering"
        return "crowd" if attack.is_area else next(key for key, stat in STYLES.items() if stat == attack.stat)

    def _can_rise(self, attack: BuiltAttack) -> bool:
        # A higher grade would give a Random Attack's die faces with no move.
        return attack.special and not attack.is_random and attack.grade.move_points < len(self.catalog.grades) - 1

    def _grades(self) -> dict[str, str]:
        """Share the move points out, the first specials getting most. Once all are at the top, add another."""
        moveset, keys = self.moveset, list(self.catalog.grades)
        count = sum(each.special for each in moveset.own)
        levels = {each.id: each.grade.move_points for each in moveset.own[:MOST_DESIGNED] if self._can_rise(each)}
        places, raised, owed = {key: place for place, key in enumerate(levels)}, {}, 0
        # What the player has designed stays as it is while another special can take the points.
        chosen = {each.id for each in moveset.own if each.grade.move_points or each.design.benefits}
        while (left := self.suggester.left("move_points") - owed) > 0:
            if rising := [key for key, level in levels.items() if level < len(keys) - 1]:
                rising = [key for key in rising if key not in chosen] or rising
                key = min(rising, key=lambda key: (levels[key] + 1) * (places[key] + 3) if levels[key] else 0)
                levels[key], owed = levels[key] + 1, owed + 1
                raised[key] = keys[levels[key]]
            elif FREE_SPECIALS <= count < MOST_SPECIALS and left >= EXTRA_SPECIAL_COST and (new := self._add(None)):
                levels[new], places[new], count = 0, count, count + 1
            else:
                break
        return raised

    def _grade_of_its_openers(self, attack: BuiltAttack) -> str | None:
        """Find the grade that a combo's follow-up may rise to, which costs nothing."""
        links = self.moveset.created.get(attack.id, [])
        if not (links and self._can_rise(attack) and all(link.field == "combo" for link in links)):
            return None
        grade = min((link.opener.grade for link in links), key=lambda each: each.move_points)
        return grade.key if grade.move_points > attack.grade.move_points else None

    def _is_unfinished(self, attack: BuiltAttack) -> bool:
        budget, design = self.suggester.now.sheet.attacks[attack.id].budget, attack.design
        has_room = sum(each.levels for each in attack.effects()) < attack.status_rank
        return bool(budget and budget.left > 0) or has_room or not (design.name and design.description and design.slot)

    def _candidates(self, attack: BuiltAttack, changes: Document) -> Iterator[Candidate]:
        """Offer the finished attack, and then less and less of it, in case the whole sheet refuses a step."""
        suggester, purpose = self.suggester, dict(PURPOSES[self._measure_of(attack)])
        if attack.type.spell and "healing" not in purpose:
            purpose["ranged"] = RANGE_WEIGHT
        designer = AttackDesigner(suggester.now, attack.id, purpose, suggester.sparring, suggester.taste)
        drafts = designer.designs(changes, with_a_drawback=self._may_trade(attack))
        suggester.work_left -= WORK_OF_A_DRAFT * designer.drafts
        slot = self._slot_for(attack)
        for draft in reversed(drafts):
            design = draft.document | self._blanks(draft) | slot
            if patch := patch_of(differences(attack.design.document(), design)):
                name = design["name"] + (f", {draft.attack.grade.name} grade" if attack.special else "")
                patch = patch_at(("build", "attacks", attack.id), patch)
                yield Candidate(f"build.{attack.path}", name, patch, described(draft.attack, draft.numbers))

    def _may_trade(self, attack: BuiltAttack) -> bool:
        """Tell whether to try a drawback. It is for the specials that do the role's job, and the odd smash."""
        attacks, suggester = self.suggester.now.character.build.attacks, self.suggester
        if attack.id not in self.added or sum(bool(each.drawbacks) for each in attacks.values()) >= MOST_DRAWBACKS:
            return False
        if attack.special:
            return self.added[attack.id] == suggester.role.job
        return attack.type.family == "smash" and suggester.taste(f"{attack.id}:drawback") > 1

    def _slot_for(self, attack: BuiltAttack) -> Document:
        """Find a slot for a given attack that has none. A linked move must stay without."""
        moveset = self.moveset
        if attack.design.slot or attack.id in self.added or attack.id in moveset.created:
            return {}
        slots = [each for each in free_slots(moveset.own, self.catalog) if each.family == attack.type.family]
        return {"slot": slots[0].key} if slots else {}

    def _blanks(self, draft: Draft) -> Document:
        """Fill in the name and description, if there are none."""
        suggester, attack = self.suggester, draft.attack
        taken = [each.name for each in suggester.now.character.build.attacks.values()]
        random = Random(f"{suggester.role.key}:{suggester.seed}:{attack.id}")
        return {
            "name": attack.design.name or name_for(attack, STYLES[self.style], taken, random),
            "description": attack.design.description or described(attack, draft.numbers),
        }
