"""Saluna's encounters: Speed sets the order, and a turn has a move, a main and a free act."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.battle.battle_rules import Aim, BattleRules, Situation, Spoils, Stride, Strike
from rules.play.actions import Action, Answers, Intent, Odds, Prompt
from rules.play.actors import Combatant, Scene
from rules.play.playbook import why_not
from rules.play.rolling import Dice
from rules.saluna.actions.charging import Breathe
from rules.saluna.actions.items import ApplyItem
from rules.saluna.actions.playbook import FRESH, SalunaPlaybook
from rules.saluna.actions.spells import CASTING, Cast, RollMind
from rules.saluna.combat.fighter import Fighter
from rules.saluna.combat.statuses import open_turn
from rules.saluna.encounter.attacks import STAB_THROUGH, Clash
from rules.saluna.encounter.defences import against_attack, against_spell, parry_answers
from rules.saluna.encounter.reach import FREE, MAIN, MOVE, aim_of
from rules.saluna.encounter.spoils import spoils_of
from rules.saluna.encounter.tactics import PLAIN_ATTACKS, Barrage, with_ammunition
from rules.saluna.encounter.turns import BattlePlaybook
from rules.saluna.sheet.pools import HEALTH, SURE_SHOT

Someone = Combatant[Any]


class SalunaBattleRules(BattleRules[SalunaPlaybook]):
    acts = MOVE | MAIN | FREE

    def __init__(self, playbook: SalunaPlaybook) -> None:
        super().__init__(BattlePlaybook(playbook.rules))

    def initiative(self, fighter: Someone, dice: Dice) -> int:
        return fighter.sheet["speed"]

    def turn_acts(self, fighter: Someone) -> Mapping[str, int]:
        return {**self.acts, "main": 0} if self._seen(fighter).stopped_by("main act") else self.acts

    def stride(self, fighter: Someone) -> Stride:
        user = self._seen(fighter)
        held, charges = user.stopped_by("movement"), user.held(SURE_SHOT)
        costs = {SURE_SHOT: charges} if charges else {}
        return Stride(user.sheet["speed"], costs, MOVE, f"{held.name}: you can't move." if held else "")

    def begin_turn(self, scene: Scene) -> None:
        actor, play = scene.actor, scene.actor.character.play
        if play.casting or play.fresh:
            # Left from before the encounter, or from a turn in which they fell.
            actor.write(CASTING, None)
            actor.write(FRESH, None)
        open_turn(scene, self.playbook.rules)
        for active in actor.statuses.values():
            # A constant one is on the stat block, and would fill the log.
            if active.rounds and (status := self.playbook.statuses.get(active.status)) and status.compels:
                scene.say(f"{status.name}: {status.description}")

    def aim(self, fighter: Someone, action: Action, answers: Answers) -> Aim | None:
        return aim_of(action, answers)

    def asks(self, action: Action) -> Sequence[Prompt]:
        return [prompt for prompt in action.asks if not prompt.target_stat and prompt.key != "on"]

    def implied(self, fighter: Someone, action: Action, target: Someone, situation: Situation) -> Answers:
        if isinstance(action, Clash):
            where = {"distance": situation.distance, "targets": situation.target_count, "place": situation.place}
            return {**where, **parry_answers(self._seen(target))}
        return {"on": "self" if target.id == fighter.id else "other"} if isinstance(action, Cast | ApplyItem) else {}

    def obstacle(self, fighter: Someone, action: Action, answers: Answers, target: Someone) -> str:
        effect = action.spell.effect if isinstance(action, Cast) else getattr(action, "effect", None)
        revives = effect is not None and effect.revives
        if (target.sheet.pools[HEALTH].current <= 0) != revives:
            return "Not down." if revives else "Down already."
        if isinstance(action, Clash | Breathe) and target.id == fighter.id:
            return "You can't attack yourself."
        stabs = isinstance(action, Clash) and action.ability == STAB_THROUGH
        if stabs and not answers["place"] and answers["distance"] > fighter.sheet["range"]:
            return "Only the second target can be this far off."
        return ""

    def defence(self, fighter: Someone, action: Action, answers: Answers, target: Someone) -> Prompt | None:
        if isinstance(action, Clash):
            return against_attack(self._seen(target), defended=action.style.defended)
        return against_spell(self._seen(target)) if isinstance(action, Cast) and action.can_be_countered else None

    def odds(self, fighter: Someone, action: Action, answers: Answers, target: Someone) -> Odds | None:
        if isinstance(action, Clash | Cast | ApplyItem | Breathe):
            return action.odds(answers, self._seen(target))
        return action.odds(answers)

    def strikes(self, fighter: Someone, target: Someone) -> Iterator[Strike]:
        user, guard = self._seen(fighter), self._seen(target)
        made = []
        for attack in (each for each in Clash.all_of(user) if each.ability in PLAIN_ATTACKS):
            intent = Intent(action=attack.key)
            answers = self.answers_against(fighter, attack, intent, target, Situation(1))
            odds = None if why_not(self.playbook, fighter, attack, answers) else attack.odds(answers, guard)
            if odds and odds.distribution:
                costs, recoil = {**attack.costs(answers), **MAIN}, attack.recoil(answers, guard)
                made.append((attack, Strike(intent, odds.distribution, attack.reach, costs, recoil=recoil)))
        yield from with_ammunition(made)
        roll = RollMind(user)
        if not why_not(self.playbook, fighter, roll, {}) and (strike := Barrage(user, guard).strike(roll)):
            yield strike

    def follow_up(self, fighter: Someone, target: Someone) -> Intent | None:
        casting = fighter.character.play.casting
        cast = casting and Barrage(self._seen(fighter), self._seen(target)).best(casting.total, casting.highest)
        return Intent(action=cast.key) if cast else None

    def spoils(self, fighter: Someone, beaten: Sequence[Someone]) -> Spoils:
        return spoils_of(self._seen(fighter), (foe.sheet["level"] for foe in beaten))

    def _seen(self, someone: Someone) -> Fighter:
        return Fighter(someone, self.playbook.rules, in_battle=True)
