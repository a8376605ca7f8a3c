"""What an automatic turn can do to a foe or for an ally, each with an estimate of what would come of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.battle.battle_rules import Aid, AnyCombatant, BattleRules, Situation, Strike
from rules.checkpoints import checkpoint
from rules.dice import MAX_POOL
from rules.documents import Document
from rules.play.actions import Action, Answers, Intent
from rules.play.items import usable
from rules.play.statuses import untimed
from rules.saluna.actions.abilities import Song, ability_actions
from rules.saluna.actions.attacks import Breathe, TakeAim
from rules.saluna.actions.items import ApplyItem
from rules.saluna.actions.playbook import SalunaPlaybook
from rules.saluna.actions.prompts import miss_chance
from rules.saluna.actions.spells import Cast, RollMind, spells_for_weapon
from rules.saluna.combat.attack import AttackRoll
from rules.saluna.combat.defence import can_bash
from rules.saluna.combat.dice import NEVER_MISSES, totals_of
from rules.saluna.combat.effects import AppliedEffect
from rules.saluna.encounter import estimates
from rules.saluna.encounter.abilities import Hijack, Train
from rules.saluna.encounter.attacks import STAB_THROUGH, EncounterAttack
from rules.saluna.encounter.defences import ADJACENT
from rules.saluna.encounter.estimates import Estimate
from rules.saluna.encounter.gear import gear_actions
from rules.saluna.encounter.reach import EVERYONE, FREE, MAIN, aim_of
from rules.saluna.sheet.pools import BLOODLETTING, BREATH, HEALTH, MOST_CHARGES, SURE_SHOT

MOST_COUNTERS = 6
"""The tactic spends up to this many Bloodletting counters on an attack."""
TAKING_OVER = 6
"""A foe who changes sides is worth this many turns."""
TURNS_FOR_HEALTH = 6
"""To rank spells, all of someone's Health counts as this many turns."""
ROLL_MIND = Intent(action=RollMind.key)


def tactic_state(play: Document) -> Document:
    """Keep the statuses, the charges, and a Mind roll that waits, which makes its spells the next step."""
    held = untimed(play, "order").values() if play["statuses"] else ()
    state: Document = {
        "statuses": {f"s{place}": each for place, each in enumerate(sorted(held, key=lambda each: each["status"]))},
        "uses": {key: min(count, MOST_COUNTERS) for key, count in play["uses"].items()},
        "borrowed": play.get("borrowed"),
        "trained": play.get("trained") and "creature",
    }
    if casting := play.get("casting"):
        state["casting"] = {"total": casting["total"], "highest": casting["highest"], "targets": casting.get("targets")}
    return state


class Tactics:
    """One combatant's choices towards one other, who is a foe for `strikes` and an ally for `aids`."""

    def __init__(self, rules: BattleRules[SalunaPlaybook], combatant: AnyCombatant, other: AnyCombatant) -> None:
        self.rules, self.playbook, self.combatant, self.other = rules, rules.playbook, combatant, other
        self.user, self.target = self.playbook.fighter(combatant), self.playbook.fighter(other)
        self.casting = self.user.character.play.casting
        self.is_free = not self.user.can.compulsions.keys() - {"charmer"}
        self.casts = self.is_free and bool(self.user.spells) and self.user.dice("mind") > 0

    def strikes(self) -> Iterator[Strike]:
        if not self.user.can_act:
            return
        if self.casts:
            yield from self._spell_strikes()
        if self.casts and self.casting:
            return
        for attack in EncounterAttack.all_of(self.user):
            yield from self._attack_strikes(attack)
        yield from self._breath_strikes()
        for action in gear_actions(self.user):
            # What the hands then do is worked out afresh, so any small worth will do.
            yield Strike(Intent(action=action.key), {1: 1.0}, None, FREE | MAIN)
        yield from self._item_strikes()
        if self.is_free:
            yield from self._ability_strikes()

    def aids(self) -> Iterator[Aid]:
        if not (self.user.can_act and self.is_free):
            return
        if self.casts:
            yield from self._spell_aids()
        if self.casts and self.casting:
            return
        for action in self._items():
            if isinstance(action, ApplyItem) and not action.harmful:
                estimate = estimates.of_effect(action.applied({}), self.target)
                yield from self._aid(action, estimate, MAIN, action.thing.uses_left)
        yield from (
            Aid(intent, None, MAIN, boosts=turns, most_targets=EVERYONE) for intent, turns in self._songs("allies")
        )

    def _answers(self, action: Action, intent: Intent | None = None) -> Answers:
        intent = intent or Intent(action=action.key)
        return self.rules.answers_against(self.combatant, action, intent, self.other, Situation(ADJACENT))

    def _attack_strikes(self, attack: EncounterAttack) -> Iterator[Strike]:
        """Perimeter Break is left out, as a point off one total is seldom worth a hit's damage."""
        if attack.style.breaks or attack.weapon_obstacle():
            return
        counters = self.user.held(BLOODLETTING)
        intent = Intent(action=attack.key, numbers={"counters": counters} if counters else {})
        answers = self._answers(attack, intent)
        rolls = attack.attack_rolls(answers, self.target)
        if attack.style.charged:
            yield from self._aiming(attack, rolls)
        if attack.obstacle(answers):
            return
        estimate = self._of_attack(attack, rolls)
        uses, recoil = attack.thrown.uses_left if attack.thrown else None, self._recoil(attack, answers, rolls)
        strike = Strike(intent, dict(estimate.damage), attack.reach, MAIN, uses, recoil, hinders=estimate.hinders)
        yield replace(strike, most_targets=2, spread=ADJACENT) if attack.ability == STAB_THROUGH else strike

    def _of_attack(self, attack: EncounterAttack, rolls: list[AttackRoll]) -> Estimate:
        damage, steel = estimates.of_blows(rolls, self.target), attack.steel
        is_poisoned = (
            steel and steel.steel_gives and all(each.key != steel.steel_gives for each in self.target.statuses)
        )
        return Estimate(damage, estimates.chance_of(damage) / 2 if is_poisoned else 0)

    def _recoil(self, attack: EncounterAttack, answers: Answers, rolls: list[AttackRoll]) -> Mapping[int, float] | None:
        back = estimates.shortfall(rolls) if rolls[0].bashable and can_bash(self.target) else 0
        if counter := attack.counter_attack(answers, self.target, self.user):
            damage = estimates.of_blows(counter[0].attack_rolls(counter[1], self.user), self.user)
            back += estimates.hit_chance(rolls) * estimates.mean(damage)
        # Only its average counts.
        return {1: back} if back else None

    def _aiming(self, attack: EncounterAttack, rolls: list[AttackRoll]) -> Iterator[Strike]:
        """Taking aim is worth the shot that all the charges would make, over the turns until then."""
        if missing := MOST_CHARGES - self.user.held(SURE_SHOT):
            charged = [roll._replace(pools=roll.pools._replace(charges=MOST_CHARGES)) for roll in rolls]
            damage = dict(estimates.of_blows(charged, self.target))
            yield Strike(Intent(action=TakeAim(self.user).key), damage, attack.reach, MAIN, turns=missing + 1)

    def _breath_strikes(self) -> Iterator[Strike]:
        if BREATH not in self.user.pools:
            return
        breath = Breathe(self.user, self.user.held(BREATH) or 1)
        damage = dict(self._of_hostile(breath, breath.applied({})).damage)
        strike = Strike(Intent(action=breath.key), damage, breath.cone, MAIN, most_targets=EVERYONE, spread=ADJACENT)
        if self.user.held(BREATH):
            yield strike
        else:
            yield replace(strike, intent=Intent(action="ready.elemental-breath"), turns=2)

    def _items(self) -> Iterator[Action]:
        return filter(None, (self.playbook.item_action(self.user, each) for each in usable(self.user.gear.values())))

    def _item_strikes(self) -> Iterator[Strike]:
        for action in self._items():
            if isinstance(action, EncounterAttack):
                yield from self._attack_strikes(action)
            elif isinstance(action, ApplyItem) and action.harmful and self.is_free:
                strike = self._strike(action, self._of_hostile(action, action.applied({})), MAIN)
                burst = action.effect.burst
                yield replace(strike, uses=action.thing.uses_left, spread=burst or None, catches_allies=bool(burst))

    def _of_hostile(self, action: Action, applied: AppliedEffect) -> Estimate:
        lands = miss_chance(self.user, self._answers(action)).lands / NEVER_MISSES.lands
        return estimates.of_effect(applied, self.target).scaled(lands)

    def _ability_strikes(self) -> Iterator[Strike]:
        for action in ability_actions(self.user, self.playbook.ability_actions):
            if isinstance(action, Train | Hijack) and not action.obstacle_at(self.target):
                odds, aim = action.odds(self._answers(action)), aim_of(action, {})
                # A failed Hijack wrecks the machine, which is half as good as having it.
                chance = float(odds.chance or 0) if odds else 1.0
                worth = (
                    (1 + chance) / 2
                    if isinstance(action, Hijack)
                    else 0
                    if self.user.character.play.trained
                    else chance
                )
                yield Strike(Intent(action=action.key), {}, aim and aim.reach, MAIN, hinders=TAKING_OVER * worth)
        for intent, turns in self._songs("foes"):
            yield Strike(intent, {}, None, MAIN, hinders=turns, most_targets=EVERYONE)

    def _songs(self, side: str) -> Iterator[tuple[Intent, float]]:
        for action in ability_actions(self.user, self.playbook.ability_actions):
            if isinstance(action, Song):
                condition = self.user.catalog.conditions[action.ability.songs[0 if side == "allies" else -1]]
                if condition not in self.target.statuses:
                    yield Intent(action=action.key, choices={"side": side}), estimates.worth_of(condition, self.target)

    def _strike(self, action: Action, estimate: Estimate, costs: Mapping[str, int]) -> Strike:
        aim = aim_of(action, {})
        assert aim
        intent, damage = Intent(action=action.key), dict(estimate.damage)
        return Strike(intent, damage, aim.reach, costs, hinders=estimate.hinders, most_targets=aim.most_targets)

    def _aid(
        self, action: Cast | ApplyItem, estimate: Estimate, costs: Mapping[str, int], uses: int | None = None
    ) -> Iterator[Aid]:
        aim, revives = aim_of(action, {}), action.effect.revives
        if aim and (estimate.healing or estimate.boosts) and (aim.at != "self" or self.other is self.combatant):
            intent = Intent(action=action.key)
            yield Aid(
                intent, aim.reach, costs, estimate.healing, revives, revives, estimate.boosts, uses, aim.most_targets
            )

    def _spells(self, *, harmful: bool) -> list[Cast]:
        highest = self.casting.highest if self.casting else MAX_POOL
        casts = (Cast(self.user, each) for each in self.user.spells.values() if each.number <= highest)
        return [cast for cast in casts if cast.harmful == harmful and not cast.spell.automatic]

    def _landed(self, cast: Cast, total: int) -> Estimate:
        """Estimate a spell that gets past any counter. Every Mind roll with the same Ra-ify shares this."""
        target = self.target
        if target.forbidden_by("magic") or (target.reflects and self.other is not self.combatant):
            return Estimate()
        key = cast.spell.key, cast.times(total), cast.mind if cast.effect.damage_by_mind else 0
        return target.can.remembered(key, lambda: estimates.of_effect(cast.applied({}, total), target))

    def _of_spell(self, cast: Cast, total: int, answers: Answers) -> Estimate:
        lands = float(cast.chance_to_land(total, answers, self.target)) * miss_chance(self.user, answers).lands
        return self._landed(cast, total).scaled(lands / NEVER_MISSES.lands)

    def _value(self, estimate: Estimate) -> float:
        """Rank an estimate, in turns, where there is no fight to weigh it in yet."""
        health = max(self.target.sheet[HEALTH], 1)
        damage = sum(min(amount, health) * chance for amount, chance in estimate.damage)
        return TURNS_FOR_HEALTH * (damage + estimate.healing) / health + estimate.hinders + estimate.boosts

    def _totals(self) -> Mapping[int, float]:
        """Give the chance of each Mind total, a few at a time where there are many."""
        ways, bonus = totals_of(min(self.user.dice("mind"), MAX_POOL)), self.user.sheet["magic_bonus"]
        every, step, chances = sum(ways.values()), len(ways) // 8 + 1, defaultdict[int, float](float)
        for total, count in ways.items():
            chances[total - total % step + step // 2 + bonus] += count / every
        return chances

    def _spell_strikes(self) -> Iterator[Strike]:
        """A roll that is waiting has a strike for each spell. Otherwise rolling is worth its best spell, on average."""
        casts = [(cast, self._answers(cast)) for cast in self._spells(harmful=True)]
        if self.casting:
            yield from self._rolled_strikes(casts, self.casting.total)
            return
        parts, wide = [], 0.0
        for total, chance in self._totals().items():
            checkpoint()
            open_to_it = ((cast, answers) for cast, answers in casts if cast.spell.number <= total)
            options = [(self._of_spell(cast, total, answers), cast.covers_side(total)) for cast, answers in open_to_it]
            if options:
                best, covers_side = max(options, key=lambda each: self._value(each[0]) * (2 if each[1] else 1))
                parts.append(best.scaled(chance))
                wide += chance if covers_side else 0
        reach = max(self.user.sheet["casting_range"], 0)
        yield self._rolling(parts, reach, EVERYONE if wide >= 0.5 else 1)
        if spells_for_weapon(self.user, MAX_POOL):
            on_weapon = ((list(self._on_weapon(total)), chance) for total, chance in self._totals().items())
            parts = [
                max((each for _, each in found), key=self._value).scaled(chance) for found, chance in on_weapon if found
            ]
            yield self._rolling(parts, self.user.sheet["range"], 1)

    def _rolling(self, parts: list[Estimate], reach: int, most_targets: int) -> Strike:
        damage = dict(estimates.gathered(each for part in parts for each in part.damage))
        hinders = sum(part.hinders for part in parts)
        return Strike(ROLL_MIND, damage, reach, MAIN, hinders=hinders, most_targets=most_targets)

    def _rolled_strikes(self, casts: list[tuple[Cast, Answers]], total: int) -> Iterator[Strike]:
        assert self.casting
        options = [(cast, self._of_spell(cast, total, answers)) for cast, answers in casts]
        yield from (self._strike(cast, estimate, {}) for cast, estimate in options)
        for double in self._spells(harmful=False):
            lower = [estimate for cast, estimate in options if cast.spell.number < double.spell.number]
            if double.effect.extra_spells and lower:
                best, reach = max(lower, key=self._value), casts[0][0].reach
                damage = dict(estimates.added(best.damage, best.damage))
                yield Strike(Intent(action=double.key), damage, reach, {}, hinders=2 * best.hinders)
        if self.casting.highest == total and not self.casting.targets:
            for key, estimate in self._on_weapon(total):
                intent = Intent(action="attack", choices={"spell": key})
                yield Strike(intent, dict(estimate.damage), self.user.sheet["range"], {}, hinders=estimate.hinders)

    def _on_weapon(self, total: int) -> Iterator[tuple[str, Estimate]]:
        """List each hostile spell that Blue Arts could add to a plain attack, with both together."""
        spells = spells_for_weapon(self.user, total)
        if not spells or (attack := EncounterAttack(self.user)).weapon_obstacle():
            return
        rolls = attack.attack_rolls(self._answers(attack), self.target)
        blows, hits = estimates.of_blows(rolls, self.target), estimates.hit_chance(rolls)
        for key, spell in spells.items():
            if (cast := Cast(self.user, spell)).harmful:
                riding = self._landed(cast, total).scaled(hits)
                yield key, Estimate(estimates.added(blows, riding.damage), riding.hinders)

    def _spell_aids(self) -> Iterator[Aid]:
        casts = self._spells(harmful=False)
        if self.casting:
            for cast in casts:
                yield from self._aid(cast, self._landed(cast, self.casting.total), {})
            return
        reach, totals = max(self.user.sheet["casting_range"], 0), self._totals().items()
        for revives in (False, True):
            healing = boosts = 0.0
            for total, chance in totals:
                open_to_it = (cast for cast in casts if cast.spell.number <= total and cast.effect.revives == revives)
                options = [self._landed(cast, total) for cast in open_to_it if cast.effect.targets != "self"]
                healing += chance * max((each.healing for each in options), default=0)
                boosts += chance * max((each.boosts for each in options), default=0)
            # One roll gives one spell, so these are weighed apart.
            if healing:
                yield Aid(ROLL_MIND, reach, MAIN, healing, revives, revives)
            if boosts and not revives:
                yield Aid(ROLL_MIND, reach, MAIN, boosts=boosts)
