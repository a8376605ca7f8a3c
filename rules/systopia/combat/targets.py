"""Whom a move reaches, and which moves could be made at someone."""

from collections.abc import Sequence
from typing import Any

from rules.battle.battlefield import Battlefield
from rules.play.actions import Answers
from rules.play.actors import Actor, Scene
from rules.space.areas import burst
from rules.systopia.combat.costs import costs_of, follows_opener, lock_on
from rules.systopia.combat.fighter import Fighter
from rules.systopia.combat.moves import Move
from rules.systopia.house_rules import SystopiaRules

# Ruling: blasts.
BLAST_RADIUS = 1
"""This is on a board. On the line, a blast is one space."""
HEIGHTS = {"ground": 1, "ceiling": 2, "air": 3}
OF_THE_ATTACK = ("charge", "strikes", "multi", "specialist", "to_hit", "element", "recipient")
"""These answers hold against every target, including one whom nobody picked."""
Aimed = list[tuple[Actor[Any], Answers]]


def answers_against(
    user: Fighter, target: Fighter, distance: int, field: Battlefield | None, *, is_first: bool = True
) -> dict[str, Any]:
    """Give what a roll needs to know of a target and of the occasion."""
    answers: dict[str, Any] = {"target": target, "distance": distance, "is_bystander": not is_first}
    # Ruling: surprise.
    if field and field.unit(user.id).hidden and target.value("never_surprised") <= 0:
        answers["is_surprised"] = True
    if field and field.has_cover(target.id, user.id):
        answers["has_cover"] = True
    return answers


def reach_of(user: Fighter, move: Move) -> int | None:
    # Ruling: combos-and-knockback.
    if move.reach is not None and user.notes.knocked and follows_opener(user, move):
        return move.reach + user.notes.knocked
    return move.reach


# Book: Abilities.
def multi_hitter_reaches(user: Fighter, target: Fighter) -> bool:
    return HEIGHTS[target.footing] <= user.value("multi_hitter_height")


def is_ever_declared(user: Fighter, move: Move) -> bool:
    """Tell whether a move can be made on its user's own turn, and by name."""
    links = user.traits.created.get(move.id)
    return not (move.attack.is_defender or (links and all(link.field == "random_moves" for link in links)))


def openers_missing(user: Fighter, move: Move) -> Sequence[str]:
    """Name the attacks that a combo's follow-up waits for, unless one has just hit."""
    links = user.traits.created.get(move.id, ())
    titles = [link.opener.design.title for link in links if link.field == "combo"]
    return () if follows_opener(user, move) else titles


def possible_moves(user: Fighter, target_id: str | None, distance: int, *, free: bool = False) -> list[Move]:
    """List the attacks that could be made at a target just now. With `free`, their TP needn't be paid."""
    found = []
    for move in user.traits.moves.values():
        reach, costs = reach_of(user, move), costs_of(user, move, {})
        if (
            is_ever_declared(user, move)
            and (reach is None or distance <= reach)
            and user.can_pay(costs | {"tp": 0} if free else costs)
            and not (lock_on(user, move) or openers_missing(user, move))
            and (not move.has("throw-attack") or (target_id is not None and user.notes.holding == target_id))
        ):
            found.append(move)
    return found


def picked(scene: Scene, user: Fighter, answers: Answers) -> Aimed:
    """List the targets that were named, each with all the answers against them."""
    named = scene.aimed or ([(scene.target, answers)] if scene.target else [])
    return [
        (actor, own if "target" in own else {**_against(scene, user, actor, is_first=not place), **own})
        for place, (actor, own) in enumerate(named)
    ]


# Ruling: blasts.
def blast_on(field: Battlefield, unit_id: str) -> list[int]:
    """List the positions that a blast covers when it is centred on a combatant."""
    return burst(field.grid, field.position(unit_id), 0 if field.grid.is_line else BLAST_RADIUS)


def others_in_the_blast(field: Battlefield, user: Fighter, first: str, *, heals: bool) -> list[str]:
    """List those whom a blast catches besides its first target. Healing also reaches the user's fallen allies."""
    there = (key for key in field.standing_in(blast_on(field, first), fallen=heals) if key != first)
    return [key for key in there if field.is_standing(key) or field.are_allies(user.id, key)]


def with_the_blast(scene: Scene, user: Fighter, aimed: Aimed, *, heals: bool = False) -> Aimed:
    field = scene.battlefield
    if not (field and aimed):
        return aimed
    return _with(scene, user, aimed, others_in_the_blast(field, user, aimed[0][0].id, heals=heals))


# Ruling: sight.
def every_foe(field: Battlefield, user: Fighter) -> list[str]:
    """List the foes whom Multi-Hitter reaches."""
    in_sight = field.foes(user.id, field.length)
    return [key for key in in_sight if multi_hitter_reaches(user, Fighter.on(field, key, user.rules))]


def with_every_foe(scene: Scene, user: Fighter, aimed: Aimed) -> Aimed:
    field = scene.battlefield
    return _with(scene, user, aimed, every_foe(field, user)) if field and aimed else aimed


def is_on_side(scene: Scene, actor: Actor[Any]) -> bool:
    """Tell whether someone is the scene's actor or an ally of theirs."""
    field = scene.battlefield
    return actor is scene.actor or (field is not None and field.are_allies(scene.actor.id, actor.id))


def foes_at_hand(field: Battlefield, unit_id: str, reach: int, rules: SystopiaRules) -> list[Fighter]:
    """List the foes within reach who are able to act."""
    foes = (Fighter.on(field, key, rules) for key in field.foes(unit_id, reach))
    return [foe for foe in foes if not foe.refusal()]


def _with(scene: Scene, user: Fighter, aimed: Aimed, unit_ids: Sequence[str]) -> Aimed:
    assert scene.battlefield
    named, shared = (
        {actor.id for actor, _ in aimed},
        {key: each for key, each in aimed[0][1].items() if key in OF_THE_ATTACK},
    )
    others = [scene.battlefield.actor(key) for key in unit_ids if key not in named]
    return aimed + [(other, shared | _against(scene, user, other, is_first=False)) for other in others]


def _against(scene: Scene, user: Fighter, actor: Actor[Any], *, is_first: bool) -> dict[str, Any]:
    field = scene.battlefield
    distance = field.distance(user.id, actor.id) if field else 0
    return answers_against(user, Fighter(actor, user.rules), distance, field, is_first=is_first)
