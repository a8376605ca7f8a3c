"""Finishing a Crystallix character. Stats and moves depend on each other, so they are chosen by turns."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from math import inf, log

from rules.checkpoints import checkpoint
from rules.crystallix.builder.attack_names import attack_name
from rules.crystallix.builder.sparring import CrystallixSparring, Moves
from rules.crystallix.builder.suggested_attacks import PURPOSES, SELF_BUFFS, AttackSearch, why_this_attack
from rules.crystallix.builder.suggested_gear import Shop, berries, equipment, supplies
from rules.crystallix.builder.suggested_stats import improvements, raised, room_in
from rules.crystallix.catalog.elements import ELEMENTS, Element
from rules.crystallix.catalog.modules import PowerSource
from rules.crystallix.catalog.types import AttackTypeKey, Spell
from rules.crystallix.character import Attack, CrystallixBuild, CrystallixCharacter, KnownSpell
from rules.crystallix.combat.fighter import CrystallixCombatant, Fighter
from rules.crystallix.house_rules import CrystallixRules
from rules.crystallix.sheet.attack_rules import LEAST_MODULES, MOST_IN_FULL
from rules.crystallix.sheet.skills import MOST_RANKS, RANK_COST, skill_key
from rules.crystallix.sheet.spells import is_granted_by_gm, spell_key
from rules.crystallix.sheet.stats import MOST_RAW, raw_value
from rules.documents import Document, combine
from rules.fields import next_order, unused_key
from rules.play.actors import Combatant
from rules.suggesting.sparring import Measure, foes_for
from rules.suggesting.suggester import Candidate, Suggester, Trial
from rules.wording import counted

FOOTING = 7
"""Health, Agility and the attack stat each get this fraction of all EXP before any move is chosen."""
STAT_STEPS = 12
KEPT_FOR_SKILLS = 8
"""Attacks and spells leave this many Allocation Points."""
ATTACKS: tuple[AttackTypeKey, ...] = ("special", "normal", "special", "super", "special", "normal", "special")
"""A character gets these in turn, for as long as the points last."""
MOST_TRIED = 60
"""Of a long list of homebrew, a seed tries only this many."""
MOST_BOUGHT = 4
WORTH_A_SPELL = 0.02
CRAFTS = {"engineering": "tech", "spellcraft": "magic", "magitek": "magitek"}
"""These skills suit a character with that stat, whichever stat they roll."""


class CrystallixSuggester(Suggester[CrystallixCharacter, CrystallixRules]):
    def finish(self) -> None:
        self._find_footing()
        self._buy(equipment)
        self._complete_given_attacks()
        self._learn_spells()
        self._add_attacks(ATTACKS[:1] if self._left("exp") > 0 else ())
        self._spend_exp()
        self._learn_spells()
        self._add_attacks(ATTACKS[:4])
        self._learn_spares(2)
        self._add_attacks(ATTACKS)
        self._spend_what_is_left()
        self._buy(berries)
        self._buy(supplies)

    def uses(self) -> Iterator[Candidate]:
        for stat, _ in self._build.stats:
            if points := improvements(self.now, self.ruleset, stat, self._left("exp")):
                yield raised(self.now, stat, points[-1], from_to=True)
        yield from map(self._spell, self._spells_to_learn())
        for kind in ("special", "super"):
            if candidate := self._new_attack(kind, self._purposes[0]):
                yield candidate
        for key in self._skills_by_liking():
            yield from self._ranks(key, MOST_RANKS)

    @cached_property
    def sparring(self) -> CrystallixSparring:
        foes = foes_for(self.game, self.ruleset, self.given.character.build.exp, self.foe_strengths)
        return CrystallixSparring(self.game, self.ruleset, foes)

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        return self.sparring.measures

    def measure(self, trial: Trial[CrystallixCharacter]) -> Mapping[str, float]:
        return self.sparring.measure(trial.fighter, self.sparring.moves(trial.fighter), self.measures)

    @property
    def _build(self) -> CrystallixBuild:
        return self.now.character.build

    def _left(self, budget: str) -> int:
        return self.now.sheet.budgets[budget].left

    def _score_with(self, fighter: CrystallixCombatant, moves: Moves) -> float:
        return self.score(self.sparring.measure(fighter, moves, self.role.weights))

    def _sketch(self, base: Trial[CrystallixCharacter], **moves: object) -> CrystallixCombatant:
        """Work out many attacks or spells on one sheet, in place of the character's own, whatever they would cost."""
        checkpoint()
        build = base.character.build.model_copy(update={"attacks": {}, "spells": {}, "own_skills": {}, **moves})
        character = base.character.model_copy(update={"build": build})
        return Combatant("actor", character, self.game.evaluate(character, self.ruleset))

    # Stats.

    def _find_footing(self) -> None:
        """Nothing has any worth without a stat to attack with, so try Magic and Tech with all that each opens."""
        build = self._build
        footings = [self._footing(stat) for stat in ("magic", "tech")]
        if max(build.stats.magic, build.stats.tech) > 0:
            footings = footings[:1] if build.stats.magic >= build.stats.tech else footings[1:]
        for candidate in max(footings, key=self._promise) if len(footings) > 1 else footings[0]:
            self.take(candidate)

    def _footing(self, attack_stat: str) -> list[Candidate]:
        level, left, steps = min(self._build.exp // FOOTING + 1, MOST_RAW), self._left("exp"), []
        for stat in (attack_stat, "health", "agility"):
            short = min(level - raw_value(self._build.stats, stat), left)
            if points := improvements(self.now, self.ruleset, stat, short):
                left -= points[-1]
                steps.append(raised(self.now, stat, points[-1]))
        return steps

    def _promise(self, footing: Sequence[Candidate]) -> float:
        patch: Document = {}
        for candidate in footing:
            patch = combine(patch, candidate.patch)
        if not footing or (trial := self.trial(patch)) is None:
            return -inf
        source = self._source(trial)
        plain = {
            key: Attack(type="special", source=source, damage_share=70, modules={"damage": 1, key: 1})
            for key in ("accurate", "range")
        }
        spells = {each.key: KnownSpell() for each in self._spells_to_learn(trial)}
        sketch = self._sketch(trial, attacks=plain, spells=spells)
        return self._score_with(sketch, self.sparring.moves(sketch)) + log(self.taste(source))

    def _spend_exp(self) -> None:
        stats = [stat for stat, _ in self._build.stats]
        step = max(self._left("exp") // STAT_STEPS, 5)

        @cache
        def best_of(stat: str, raw: int, sizes: tuple[int, ...]) -> Candidate:
            options = [raised(self.now, stat, points) for points in sizes]
            return max(options, key=lambda each: self.gain(each)[0] / each.cost) if sizes[1:] else options[0]

        def offers() -> Iterator[Candidate]:
            for stat in stats:
                if points := improvements(self.now, self.ruleset, stat, self._left("exp")):
                    # More AGI is often worth nothing until there is enough to amplify a move once more.
                    wanted = (step, step + 10, step + 20, step + 30, step + 50, 80) if stat == "agility" else (step,)
                    sizes = {next((each for each in points if each >= size - 2), points[-1]) for size in wanted}
                    yield best_of(stat, raw_value(self._build.stats, stat), tuple(sorted(sizes)))

        if self._left("exp") < sum(room_in(self._build.stats, stat) for stat in stats):
            self.spend(offers)
        for _ in stats:
            rest = {stat: min(self._left("exp"), room_in(self._build.stats, stat)) for stat in stats}
            options = [raised(self.now, stat, points) for stat, points in rest.items() if points > 0]
            if sum(rest.values()) <= self._left("exp") and options:
                self.take(options[0])
            else:
                self.choose(options)

    # Attacks.

    @cached_property
    def _purposes(self) -> list[str]:
        """List what the role's attacks are for, the weightiest first."""
        weights = self.role.weights
        keys = [key for key in PURPOSES if weights.get(key) and not (key == "power" and weights.get("damage"))]
        return sorted(keys, key=lambda key: (key in SELF_BUFFS, -weights[key])) or ["damage"]

    @cached_property
    def _element(self) -> Element:
        return self.random.choice(list(ELEMENTS))

    def _source(self, trial: Trial[CrystallixCharacter], purpose: str = "") -> PowerSource:
        sources: list[PowerSource] = ["magic", "tech", "magitek"]
        if purpose == "gadgets" and trial.sheet["tech"]:
            sources.remove("magic")
        return max(sources, key=lambda each: trial.sheet[each] * self.taste(each + purpose))

    def _add_attacks(self, kinds: Sequence[AttackTypeKey]) -> None:
        for place, kind in enumerate(kinds):
            have = [each for each in self._build.attacks.values() if each.allocated]
            count = sum(each.type == kind for each in have)
            spare = self._left("allocation") - (KEPT_FOR_SKILLS if have else 0)
            if count > kinds[:place].count(kind) or self.ruleset.catalog.attack_types[kind].allocation > spare:
                continue
            for purpose in self._purposes_for(kind, count):
                if (candidate := self._new_attack(kind, purpose)) and self.take(candidate):
                    break

    def _purposes_for(self, kind: AttackTypeKey, count: int) -> list[str]:
        """The first special is the main attack, and the second does the role's job, if that is something else."""
        if kind != "special":
            return [next((key for key in self._purposes if key in ("melee", "gadgets")), "damage")]
        first = self._purposes[0]
        order = list(dict.fromkeys([first, *(key for key in self._purposes if key == self.role.job), *self._purposes]))
        order += [key for key in ("hindering", "ranged", "melee", "damage") if key not in order]
        return order[count : count + 2]

    def _new_attack(self, kind: AttackTypeKey, purpose: str) -> Candidate | None:
        attacks, cost = self._build.attacks, self.ruleset.catalog.attack_types[kind].allocation
        allocated = [each for each in attacks.values() if each.allocated]
        if cost > self._left("allocation") or len(allocated) >= MOST_IN_FULL:
            return None
        start = Attack(type=kind, order=next_order(attacks), damage_share=70)
        if kind == "normal":
            ranges = [each.range for each in allocated if each.type == "normal"]
            is_long = "long" not in ranges if ranges else purpose == "gadgets" and bool(self._weapon())
            start, purpose = start.model_copy(update={"range": "long" if is_long else "close"}), "damage"
        else:
            source, is_buff = self._source(self.now, purpose), kind == "special" and purpose in SELF_BUFFS
            element = None if source == "tech" else self._element
            start = start.model_copy(update={"source": source, "self_buff": is_buff, "element": element})
        design = self._search(purpose).design(start)
        if design is None:
            return None
        words = {word for each in attacks.values() for word in each.name.split()}
        design = design.model_copy(update={"name": attack_name(design, self.random, words)})
        return self._attack(unused_key(kind, attacks), design, purpose, cost)

    def _attack(self, attack_id: str, design: Attack, purpose: str, cost: int = 0) -> Candidate:
        patch = {"build": {"attacks": {attack_id: design.document()}}}
        why = why_this_attack(design, purpose, self.ruleset.catalog)
        return Candidate(f"build.attacks.{attack_id}", design.title, patch, why, cost)

    def _complete_given_attacks(self) -> None:
        unfinished = [
            (key, each)
            for key, each in self._build.attacks.items()
            if each.allocated
            and (
                (each.type == "special" and sum(each.modules.values()) < LEAST_MODULES)
                or (each.type == "super" and each.requirement is None)
            )
        ]
        for key, start in unfinished[: len(ATTACKS)]:
            purpose = "guarding" if start.self_buff else self._purposes_for("super", 0)[0]
            if design := self._search(purpose).completed(start):
                self.take(self._attack(key, design, purpose))

    def _weapon(self) -> str | None:
        held = [each for each in Fighter(self.now.fighter, self.ruleset).weapons.values() if each.equipped]
        return max(held, key=lambda each: sum(each.bonuses.values())).id if held else None

    def _search(self, purpose: str) -> AttackSearch:
        now, sparring = self.now, self.sparring
        have, aims = sparring.moves(now.fighter), {"damage": 0.3} | {purpose: 1.0}

        def judge(designs: Sequence[Attack]) -> list[float]:
            """Add how well each serves its purpose alone to what it adds to the character."""
            ids = [f"a{place}" for place in range(len(designs))]
            sketch, scores = self._sketch(now, attacks=dict(zip(ids, designs, strict=True))), []
            sheet = sketch.sheet
            # Too few modules are no fault while more are to come.
            faults = [each.path for each in sheet.problems if not each.path.endswith(".modules")]
            faults += [each.path for each in sheet.notes]
            faulty = {path.split(".")[1] for path in faults if path.startswith("attacks.")}
            for key, design in zip(ids, designs, strict=True):
                # A self-buff has to leave half of the turn for an attack.
                if key in faulty or (design.self_buff and 2 * sheet.attacks[key].stats["agi"].value > sheet["agi"]):
                    scores.append(-inf)
                    continue
                moves = sparring.attack(sketch, key)
                alone = sparring.measure(now.fighter, moves, aims)
                fitness = sum(weight * log(alone[aim] + self.measures[aim].slight) for aim, weight in aims.items())
                scores.append(fitness + self._score_with(now.fighter, have.plus(moves)) / 2)
            return scores

        designs = [each for each in self._build.attacks.values() if each.allocated]
        in_use = {key for each in designs for key in (*each.modules, each.requirement or "")} - {"range"}
        number = len(designs)
        return AttackSearch(
            self.ruleset.catalog, judge, lambda key: self.taste(f"{number}:{key}"), self._weapon(), in_use
        )

    # Spells.

    def _spells_to_learn(self, trial: Trial[CrystallixCharacter] | None = None) -> list[Spell]:
        trial, catalog = trial or self.now, self.ruleset.catalog
        build, budgets = trial.character.build, trial.sheet.budgets
        spells = [
            each
            for each in catalog.spells.values()
            if each.key not in build.spells
            and each.key not in self.ruleset.retired
            and not is_granted_by_gm(each, catalog)
            and (each.allocation <= budgets["allocation"].left or budgets["spellbook"].left > 0)
        ]
        return sorted(spells, key=lambda each: -self._liking(each.key))[:MOST_TRIED] if build.stats.magic > 0 else []

    @cached_property
    def _likings(self) -> dict[str, float]:
        return {}

    def _liking(self, key: str) -> float:
        if key not in self._likings:
            self._likings[key] = self.taste(key)
        return self._likings[key]

    def _spell(self, spell: Spell, *, stored: bool = False) -> Candidate:
        stored = stored or spell.allocation > self._left("allocation")
        patch = {"build": {"spells": {spell.key: {"stored": stored}}}}
        return Candidate(f"build.spells.{spell.key}", spell.name, patch, spell.description, spell.allocation)

    def _spell_moves(self) -> list[tuple[Spell, Moves]]:
        """List the spells that could be learnt and cast in a turn, and that the engine applies."""
        spells = [each for each in self._spells_to_learn() if not each.judgement and not each.needs]
        sketch = self._sketch(self.now, spells={each.key: KnownSpell() for each in spells})
        sheet = sketch.sheet
        quick = [each for each in spells if sheet.attacks[spell_key(each.key)].stats["agi"].value <= sheet["agi"]]
        return [(each, self.sparring.spell(sketch, each.key)) for each in quick]

    def _learn_spells(self) -> None:
        offered = self._spell_moves()
        for _ in ATTACKS:
            fighter, spare = self.now.fighter, self._left("allocation") - self._kept_for_attacks()
            have = self.sparring.moves(fighter)
            now = self._score_with(fighter, have)
            gains = [
                (self._score_with(fighter, have.plus(moves)) - now, spell, moves)
                for spell, moves in offered
                if spell.allocation <= spare and spell.key not in self._build.spells
            ]
            gains = [each for each in gains if each[0] >= WORTH_A_SPELL]
            if not gains:
                return
            _, best, _ = max(gains, key=lambda each: each[0] * self._liking(each[1].key))
            self.take(self._spell(best))
            offered = [(spell, moves) for _, spell, moves in gains if spell is not best]

    def _kept_for_attacks(self) -> int:
        kinds = [each.type for each in self._build.attacks.values() if each.allocated]
        types = self.ruleset.catalog.attack_types
        return KEPT_FOR_SKILLS + sum(types[kind].allocation for kind in ("normal", "special") if kind not in kinds)

    def _learn_spares(self, count: int) -> None:
        """A spell can be deleted or resisted, so learn the next best for the role's chief concerns."""
        weights, offered, fighter = self.role.weights, self._spell_moves(), self.now.fighter
        aims = [key for key in ("healing", "hindering", "crowd", "damage") if weights.get(key, 0) >= 0.1]
        for aim in sorted(aims, key=lambda key: -weights[key])[:count]:
            worth = [
                (self.sparring.measure(fighter, moves, [aim])[aim] * self._liking(spell.key), spell)
                for spell, moves in offered
                if spell.key not in self._build.spells and spell.allocation <= self._left("allocation") - RANK_COST
            ]
            best, spell = max(worth, key=lambda each: each[0], default=(0, None))
            if spell and best > 0:
                self.take(self._spell(spell))

    # Skills, and the last points.

    def _spend_what_is_left(self) -> None:
        """These points change little in a fight, so they go by what suits the character."""
        skills = self._skills_by_liking()
        handy = [spell for spell, moves in self._spell_moves() if not moves.options and not moves.power_up]
        for spell in handy[: max(self._left("spellbook"), 0)]:
            self.take(self._spell(spell, stored=True), measuring=False)
        for most, keys, spells in ((5, skills[:2], 1), (10, skills[:3], 3), (MOST_RANKS, skills, 0)):
            for candidate in (each for key in keys for each in self._ranks(key, most)):
                self.take(candidate, measuring=False)
            cheap = [each for each in handy if each.key not in self._build.spells]
            for spell in [each for each in cheap if each.allocation <= self._left("allocation")][:spells]:
                self.take(self._spell(spell), measuring=False)
        for spell in sorted(self._spells_to_learn(), key=lambda each: (each not in handy, bool(each.judgement))):
            if spell.allocation <= self._left("allocation") or self._left("spellbook") > 0:
                self.take(self._spell(spell), measuring=False)

    def _skills_by_liking(self) -> list[str]:
        sheet, skills = self.now.sheet, self.ruleset.catalog.skills

        def liking(key: str) -> tuple[bool, float]:
            talent = sheet[CRAFTS[key]] if key in CRAFTS else sheet[skill_key(key)]
            is_foreign = key == "magitek" and not (sheet["magic"] and sheet["tech"])
            return is_foreign, -talent * self.taste(key)

        return sorted((key for key in skills if key not in self.ruleset.retired), key=liking)[:MOST_TRIED]

    def _ranks(self, key: str, most: int) -> Iterator[Candidate]:
        skill, had = self.ruleset.catalog.skills[key], max(self._build.skills.get(key, 0), 0)
        ranks = min(most, had + self._left("allocation") // RANK_COST)
        if ranks > had:
            name, why = f"{skill.name}, {counted(ranks, 'rank')}", f"Each rank adds 1 to its rolls. {skill.description}"
            yield Candidate(f"build.skills.{key}", name, {"build": {"skills": {key: ranks}}}, why.strip())

    # Gear.

    def _buy(self, shop: Shop) -> None:
        for _ in range(MOST_BOUGHT):
            offers = sorted(shop(self.now, self.ruleset, self.money), key=lambda each: -self._liking(each[0].path))
            tried = [(self.gain(each), each, wanted) for each, wanted in offers[:MOST_TRIED]]
            worth = [
                ((gain + wanted) * self._liking(each.path), trial, each)
                for (gain, trial), each, wanted in tried
                if trial and gain + wanted > WORTH_A_SPELL
            ]
            if not worth:
                return
            _, trial, best = max(worth, key=lambda each: each[0])
            self.take(best, trial)
