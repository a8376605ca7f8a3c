"""Whom an action can be aimed at, and from how far."""

from rules.battle.battle_rules import Aim, AnyCombatant
from rules.play.actions import Action, Answers
from rules.systopia.actions.attacks import RECIPIENT, UseAttack
from rules.systopia.actions.items import UseSystopiaItem
from rules.systopia.sheet.attacks import CLOSE
from rules.wording import listed

CROWD = 30
"""The most targets of a blast, or of Multi-Hitter."""


# Ruling: range.
def aim_of(action: Action, answers: Answers) -> Aim | None:
    if isinstance(action, UseSystopiaItem):
        item = action.item
        if item.damage:
            return Aim("foe", None, CROWD if item.area else 1)
        if RECIPIENT in action.asks:
            return Aim("ally", None, CROWD) if item.area else Aim("ally", CLOSE)
    if not isinstance(action, UseAttack):
        return Aim()
    attack, links = action.attack, action.created_by
    if attack.is_defender or (links and all(link.field == "random_moves" for link in links)):
        return None
    if answers.get("multi") == "all":
        return Aim("foe", None, CROWD)
    if action.is_friendly and RECIPIENT not in action.asks:
        return Aim()
    return Aim("ally" if action.is_friendly else "foe", attack.reach, CROWD if attack.is_area else 1)


# Ruling: blasts.
# Ruling: grabs.
def target_obstacle(user: AnyCombatant, action: Action, answers: Answers, target: AnyCombatant) -> str:
    """Say why the action can't be aimed at this target, distance apart."""
    aim = aim_of(action, answers)
    if aim and aim.most_targets > 1 and answers.get("from_first") and answers.get("multi") != "all":
        return "Outside the blast, which covers the first target's space."
    if not isinstance(action, UseAttack):
        return ""
    attack, notes = action.attack, user.character.play.notes
    if attack.has("throw-attack") and notes.holding != target.id:
        return "Grab them first."
    openers = [link.opener for link in action.created_by if link.field == "combo"]
    if openers and all(opener.id != notes.opener for opener in openers):
        return f"This only follows a hit with {listed([opener.design.title for opener in openers], 'or')}."
    return ""
