"""What an automatic turn can do to a foe or for an ally, each with an estimate of what would come of it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.battle.battle_rules import Aid, AnyCombatant, BattleRules, Situation, Strike
from rules.documents import Document
from rules.play.actions import Action, Answers, Intent
from rules.play.items import usable
from rules.play.statuses import untimed
from rules.saluna.actions.abilities import Song, ability_actions
from rules.saluna.actions.attacks import Breathe, TakeAim
from rules.saluna.actions.items import ApplyItem
from rules.saluna.actions.playbook import SalunaPlaybook
from rules.saluna.actions.prompts import miss_chance
from rules.saluna.combat.attack import AttackRoll
from rules.saluna.combat.defence import can_bash
from rules.saluna.combat.dice import NEVER_MISSES
from rules.saluna.combat.effects import AppliedEffect
from rules.saluna.encounter import estimates
from rules.saluna.encounter.abilities import Hijack, Train
from rules.saluna.encounter.attacks import STAB_THROUGH, EncounterAttack
from rules.saluna.encounter.defences import ADJACENT
from rules.saluna.encounter.estimates import HELPLESS_SHARE, Estimate, as_aids, as_strike
from rules.saluna.encounter.gear import gear_actions
from rules.saluna.encounter.reach import EVERYONE, FREE, MAIN, aim_of
from rules.saluna.encounter.spell_choices import SpellChoices
from rules.saluna.sheet.pools import BLOODLETTING, BREATH, MOST_CHARGES, SURE_SHOT

MOST_COUNTERS = 6
"""The tactic spends up to this many Bloodletting counters on an attack."""
TAKING_OVER = 6
"""A foe who changes sides is worth this many turns."""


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
        """One who can't act makes none of these, but is still a part of the threat that they would be."""
        if self.user.can_act:
            return self._strikes()
        damages = (
            (each, {amount: HELPLESS_SHARE * float(chance) for amount, chance in each.damage.items()})
            for each in self._strikes()
        )
        return (replace(each, damage=damage) for each, damage in damages)

    def _strikes(self) -> Iterator[Strike]:
        if self.casts:
            yield from SpellChoices(self.user, self.target).strikes(self._answers)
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
            yield from SpellChoices(self.user, self.target).aids()
        if self.casts and self.casting:
            return
        is_self = self.user.id == self.target.id
        for action in self._items():
            if isinstance(action, ApplyItem) and not action.harmful and (is_self or action.effect.targets != "self"):
                estimate = estimates.of_effect(action.applied({}), self.target)
                yield from as_aids(action, estimate, MAIN, action.thing.uses_left)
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
        if not (self.is_free or estimate.damage):
            # The compelled attack even where it can do no harm.
            estimate = Estimate([(1, 0.01)])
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
            yield replace(strike, spares_allies=True)
        else:
            yield replace(strike, intent=Intent(action="ready.elemental-breath"), turns=2)

    def _items(self) -> Iterator[Action]:
        return filter(None, (self.playbook.item_action(self.user, each) for each in usable(self.user.gear.values())))

    def _item_strikes(self) -> Iterator[Strike]:
        for action in self._items():
            if isinstance(action, EncounterAttack):
                yield from self._attack_strikes(action)
            elif isinstance(action, ApplyItem) and action.harmful and self.is_free:
                strike = as_strike(action, self._of_hostile(action, action.applied({})), MAIN)
                burst = action.effect.burst
                yield replace(strike, uses=action.thing.uses_left, spread=burst or None, catches_allies=bool(burst))

    def _of_hostile(self, action: Action, applied: AppliedEffect) -> Estimate:
        lands = miss_chance(self.user, self._answers(action)).lands / NEVER_MISSES.lands
        return estimates.of_effect(applied, self.target).scaled(lands)

    def _ability_strikes(self) -> Iterator[Strike]:
        for action in ability_actions(self.user, self.playbook.ability_actions):
            if isinstance(action, Train | Hijack) and not action.obstacle_at(self.target):
                odds, aim = action.odds(self._answers(action)), aim_of(action, {})
                worth = float(odds.chance or 0) if odds else 1.0
                if isinstance(action, Hijack):
                    # A failure wrecks the machine, which is half as good as having it.
                    worth = (1 + worth) / 2
                elif self.user.character.play.trained:
                    continue
                yield Strike(Intent(action=action.key), {}, aim and aim.reach, MAIN, hinders=TAKING_OVER * worth)
        for intent, turns in self._songs("foes"):
            yield Strike(intent, {}, None, MAIN, hinders=turns, most_targets=EVERYONE)

    def _songs(self, side: str) -> Iterator[tuple[Intent, float]]:
        for action in ability_actions(self.user, self.playbook.ability_actions):
            if isinstance(action, Song):
                condition = self.user.catalog.conditions[action.ability.songs[0 if side == "allies" else -1]]
                if condition not in self.target.statuses:
                    yield Intent(action=action.key, choices={"side": side}), estimates.worth_of(condition, self.target)
