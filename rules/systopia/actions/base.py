"""What all of Systopia's actions tell the playbook and an encounter."""

from collections.abc import Sequence

from rules.battle.battle_rules import Aim
from rules.play.actions import Action, Answers
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.moves import Move

CROWD = 30
"""The most targets that can be picked for a blast, or for Multi-Hitter."""
AT_NOBODY = Aim()


class SystopiaAction(Action):
    user: Fighter
    doings: Sequence[str] = ()
    """A status that forbids any of these forbids the action."""

    def aim(self, answers: Answers) -> Aim | None:
        return AT_NOBODY

    def hostile_moves(self, answers: Answers) -> Sequence[Move]:
        """List the attacks that it may come to, for the target to defend against."""
        return ()

    def target_obstacle(self, answers: Answers, target: Fighter) -> str:
        """Say why it can't be aimed at this target, distance apart."""
        return ""
