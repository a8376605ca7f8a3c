"""Crystallix in an encounter."""

from collections.abc import Iterator, Sequence

from rules.battle.battle_rules import Aim, BattleRules, Situation, Spoils, Stride, Strike
from rules.crystallix.actions.attacks import HAZARD, UseAttack
from rules.crystallix.actions.playbook import CrystallixPlaybook
from rules.crystallix.actions.spells import Cast, spell_actions
from rules.crystallix.actions.turns import Utility
from rules.crystallix.character import CrystallixCharacter
from rules.crystallix.combat.effects import DEFENSE, RATING, THEIR_MAGIC, Offensive
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.statuses import OUT_OF_TURN, RECIPIENT
from rules.crystallix.encounter.defences import defense_choice
from rules.crystallix.encounter.reach import aim_of
from rules.crystallix.encounter.turns import begin_turn, end_turn
from rules.play.actions import Action, Answers, Intent, Odds, Prompt
from rules.play.actors import Combatant, Scene
from rules.play.playbook import why_not
from rules.play.rolling import MAX_SIDES, Dice
from rules.sheet import Stat
from rules.wording import number

Unit = Combatant[CrystallixCharacter]
SETTLED_BY_TARGETS = (DEFENSE.key, RATING.key, THEIR_MAGIC.key, "targets")


class CrystallixBattle(BattleRules[CrystallixPlaybook]):
    """Each side has a back row and a front row. The turn's AGI and actions are pools on the sheet."""

    unit = "row"
    length = 4
    starts = (1, 4)

    def initiative(self, fighter: Unit, dice: Dice) -> int:
        bonus = self._joined(fighter).conditions.total("roll_bonus") if fighter.character.play.statuses else 0
        return dice.total(1, min(fighter.sheet["initiative"], MAX_SIDES), "Initiative") + bonus

    def stride(self, fighter: Unit) -> Stride:
        utility = Utility()
        return Stride(self.length, utility.costs({}), obstacle=self.playbook.obstacle(fighter, utility))

    def begin_turn(self, scene: Scene) -> None:
        begin_turn(scene, self.playbook)

    def end_turn(self, scene: Scene) -> None:
        end_turn(scene, self.playbook)

    def aim(self, fighter: Unit, action: Action, answers: Answers) -> Aim | None:
        return aim_of(action, answers)

    def asks(self, action: Action) -> Sequence[Prompt]:
        # An attack's target is the enemy, so its Heal still has to be told whom it is for.
        is_attack = isinstance(action, UseAttack) and not action.move.is_self_buff
        settled = SETTLED_BY_TARGETS if is_attack else (*SETTLED_BY_TARGETS, RECIPIENT.key)
        return [prompt for prompt in action.asks if prompt.key not in settled]

    def answers_against(
        self, fighter: Unit, action: Action, intent: Intent, target: Unit, situation: Situation, defence: str = ""
    ) -> Answers:
        """No typed number stands in for the count of targets, as they share an attack's damage."""
        counts_down_next = target.id != fighter.id and target.character.play.round > 1
        facts = {"targets": situation.target_count, OUT_OF_TURN: counts_down_next}
        return {**super().answers_against(fighter, action, intent, target, situation, defence), **facts}

    def defence(self, fighter: Unit, action: Action, answers: Answers, target: Unit) -> Prompt | None:
        volley = action.volley(answers) if isinstance(action, Offensive) else None
        return defense_choice(self._joined(target), volley.blow) if volley else None

    def odds(self, fighter: Unit, action: Action, answers: Answers, target: Unit) -> Odds | None:
        if isinstance(action, Offensive):
            return action.odds_against(answers, self._joined(target))
        return action.odds(answers)

    def strikes(self, fighter: Unit, target: Unit) -> Iterator[Strike]:
        """Unamplified, at one target. Where a dodge isn't open the hit is taken, as blocks and parries soon run out."""
        defender = self._joined(target)
        for action in _routine_attacks(self._joined(fighter)):
            direct = {HAZARD.key: "without"} if HAZARD in action.asks else {}
            answers = {**action.usual_answers(), **direct}
            volley, aim = action.volley(answers), aim_of(action, answers)
            if not volley or not aim or action.user.needs_winding_up(action.agi(answers)):
                continue
            if "dodge" in volley.blow.denies or (defender.conditions.denying("dodge") and not volley.blow.opposed):
                answers[DEFENSE.key] = "none"
            stopped = why_not(self.playbook, fighter, action, answers, paying=False)
            odds = None if stopped else action.odds_against(answers, defender)
            if odds and odds.distribution:
                yield Strike(
                    Intent(action=action.key, choices=direct), odds.distribution, aim.reach, action.costs(answers)
                )

    def spoils(self, fighter: Unit, beaten: Sequence[Unit]) -> Spoils:
        strength = sum(max(each.character.build.exp, 0) for each in beaten)
        remark = "The book has no formula: the GM goes by how the battle went, and by who is behind."
        remark += f" The beaten foes had {number(strength)} EXP in all." if strength else ""
        return Spoils(Stat("EXP", remark=remark).add("The GM's call", 0))

    def _joined(self, unit: Unit) -> Fighter:
        return Fighter(unit.character, unit.sheet, self.playbook.rules)


def _routine_attacks(user: Fighter) -> Iterator[UseAttack | Cast]:
    """A super's requirement, like a spell that may hurt the wrong people, needs someone's judgement."""
    yield from (UseAttack(user, move) for move in user.moves if move.has_split)
    yield from (cast for cast in spell_actions(user) if cast.rolls and not cast.spell.picks_its_victims)
