"""Systopia in an encounter. TP pays for everything, so a turn has no other acts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.battle.battle_rules import Aim, AnyCombatant, BattleRules, Situation, Spoils, Stride, Strike
from rules.checkpoints import checkpoint
from rules.options import Choice
from rules.play.actions import Action, Answers, Intent, Odds, Prompt
from rules.play.actors import Scene
from rules.play.playbook import why_not
from rules.play.rolling import Dice
from rules.sheet import Stat
from rules.systopia.actions.attacks import UseAttack
from rules.systopia.actions.checks import Check
from rules.systopia.actions.defences import NO_DEFENCE, replies, shot_kind
from rules.systopia.actions.items import UseSystopiaItem
from rules.systopia.actions.playbook import SystopiaPlaybook
from rules.systopia.combat.damage import RECIPIENT
from rules.systopia.combat.fighter import CLOSE, check_bonus, own_critical, reach_of, resistance_to
from rules.systopia.encounter import turns
from rules.wording import listed

CROWD = 30
"""The most targets of a blast, or of Multi-Hitter."""
PACES = {"movement-up": 1, "slow": -1}
"""Spaces added to a move, for each level."""


class SystopiaBattle(BattleRules[SystopiaPlaybook]):
    def initiative(self, fighter: AnyCombatant, dice: Dice) -> int:
        return fighter.sheet["initiative"]

    def stride(self, fighter: AnyCombatant) -> Stride:
        play = fighter.character.play
        paces = sum(PACES.get(each.status, 0) * each.levels for each in play.statuses.values() if each.rounds != 0)
        obstacle = self.playbook.helplessness(fighter.character)
        if play.bears("hold"):
            obstacle = "You are held, and can't move."
        elif play.notes.stationary:
            obstacle = "Your Stationary attack keeps you here until your next turn."
        return Stride(max(self.playbook.rules.house.spaces_a_tp + paces, 1), {"tp": 1}, obstacle=obstacle)

    def begin_turn(self, scene: Scene) -> None:
        turns.begin_turn(self.playbook, scene)

    def end_turn(self, scene: Scene) -> None:
        turns.end_turn(self.playbook, scene)

    def aim(self, fighter: AnyCombatant, action: Action, answers: Answers) -> Aim | None:
        if isinstance(action, UseSystopiaItem):
            item = action.item
            if item.damage:
                return Aim("foe", None, CROWD if item.area else 1)
            if RECIPIENT in action.asks:
                return Aim("ally", None, CROWD) if item.area else Aim("ally", CLOSE)
        if not isinstance(action, UseAttack):
            return Aim()
        move, links = action.move, action.created_by
        if move.has("defender") or (links and all(link.field == "random_moves" for link in links)):
            return None
        if answers.get("multi") == "all":
            return Aim("foe", None, CROWD)
        if action.is_friendly and RECIPIENT not in action.asks:
            return Aim()
        return Aim("ally" if action.is_friendly else "foe", reach_of(move), CROWD if move.has("area-effect") else 1)

    def asks(self, action: Action) -> Sequence[Prompt]:
        return (
            action.asks
            if isinstance(action, Check)
            else [prompt for prompt in super().asks(action) if prompt != RECIPIENT]
        )

    def implied(self, fighter: AnyCombatant, action: Action, target: AnyCombatant, situation: Situation) -> Answers:
        answers: dict[str, int | str] = {"distance": situation.distance}
        if situation.from_first is not None:
            answers["from_first"] = situation.from_first
        if isinstance(action, UseSystopiaItem):
            elements = self.playbook.rules.catalog.elements if action.item.elemental else ()
            answers |= {f"resistance.{key}": resistance_to(target, [key]) for key in elements}
            answers |= {"save": check_bonus(target, "agility"), **own_critical(target)}
        elif isinstance(action, UseAttack) and not action.is_friendly:
            answers |= {**action.weak_points(target), "shot": shot_kind(fighter, action.move)}
            if situation.from_first == 0 and "area_dc" in action.stats:
                answers |= {"area_dc": action.stats["area_dc"].value, "escape": check_bonus(target, "agility")}
        return answers

    def obstacle(self, fighter: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
        aim = self.aim(fighter, action, answers)
        if aim and aim.most_targets > 1 and answers.get("from_first") and answers.get("multi") != "all":
            return "Outside the blast, which covers the first target's space."
        if not isinstance(action, UseAttack):
            return ""
        move, notes = action.move, fighter.character.play.notes
        if move.has("throw-attack") and notes.holding != target.id:
            return "Grab them first."
        openers = [link.opener for link in action.created_by if link.field == "combo"]
        if openers and all(opener.id != notes.opener for opener in openers):
            return f"This only follows a hit with {listed([opener.attack.title for opener in openers], 'or')}."
        return ""

    def defence(self, fighter: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Prompt | None:
        if not isinstance(action, UseAttack) or action.is_friendly or action.move.always_lands:
            return None
        choices = [Choice(reply.value, reply.label) for reply in replies(self.playbook, target, answers)]
        return (
            Prompt("defence", "Answer", NO_DEFENCE, [Choice(NO_DEFENCE, "Keep your TP"), *choices]) if choices else None
        )

    def odds(self, fighter: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> Odds | None:
        odds, soak = action.odds(answers), self.playbook.soak(target.character)
        if not (soak and odds and odds.distribution):
            return odds
        losses: defaultdict[int, Fraction] = defaultdict(Fraction)
        for damage, chance in odds.distribution.items():
            losses[min(damage, max(damage - soak, 0))] += chance
        mean = sum((loss * chance for loss, chance in losses.items()), Fraction())
        return replace(odds, mean=mean, distribution=dict(losses))

    def strikes(self, fighter: AnyCombatant, target: AnyCombatant) -> Iterator[Strike]:
        """A Force Field is left out of the damage, since wearing it down is worth a blow."""
        rated = []
        for action in self.playbook.attacks(fighter):
            checkpoint()
            aim = self.aim(fighter, action, {})
            if aim is None or aim.at != "foe":
                continue
            flurry = [{"strikes": action.stats["strikes"].value}] if "strikes" in action.stats else []
            for numbers in (*flurry, {}):
                intent = Intent(action=action.key, numbers=numbers)
                answers = self.answers_against(fighter, action, intent, target, Situation(CLOSE))
                stopped = why_not(self.playbook, fighter, action, answers, paying=False)
                odds = None if stopped or self.obstacle(fighter, action, answers, target) else action.odds(answers)
                if odds and odds.distribution and odds.mean:
                    costs, roots = action.costs(answers), action.move.has("stationary")
                    rated.append((odds.mean, Strike(intent, odds.distribution, aim.reach, costs, roots=roots)))
        kept: list[tuple[Fraction, Strike]] = []
        for mean, strike in sorted(rated, key=lambda each: (each[1].costs.get("tp", 0), -each[0])):
            if not any(_outdoes(*cheaper, mean, strike) for cheaper in kept):
                kept.append((mean, strike))
                yield strike

    def spoils(self, fighter: AnyCombatant, beaten: Sequence[AnyCombatant]) -> Spoils:
        return Spoils(Stat("EXP", remark="The book leaves a battle's EXP to the GM.").add("No set amount", 0))


def _outdoes(quick_mean: Fraction, quick: Strike, mean: Fraction, strike: Strike) -> bool:
    """Whether repeating a move that costs only TP does at least as much. The tactic alone would take the biggest."""
    if set(quick.costs) != {"tp"} or (quick.reach is not None and strike.reach is None):
        return False
    return strike.costs.get("tp", 0) // quick.costs["tp"] * quick_mean >= mean
