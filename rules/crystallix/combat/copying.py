"""The Copy module: keeping track of what others use, and borrowing it. Ruling: copy."""

from collections.abc import Callable, Mapping

from rules.crystallix.character import Move, SeenAttack
from rules.crystallix.combat.effects import is_watched
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.notes import note
from rules.crystallix.combat.statuses import give_status, timed
from rules.crystallix.sheet.attacks import WHOLE_SHARE, BuiltAttack
from rules.play.actors import Scene
from rules.sheet import Stat

COPY = "copy"


def be_seen(scene: Scene, user: Fighter, move: Callable[[], Move]) -> None:
    if is_watched(scene, user, COPY):
        note(scene.actor, last_move=move())


def as_copied(user: Fighter, attack: BuiltAttack, stats: Mapping[str, Stat]) -> Move:
    """Strip an attack of what belongs to its owner: its weapons, and a super's requirement and strength."""
    design = attack.design
    share, damage, accuracy = design.damage_share, stats["damage"].value, stats["accuracy"].value
    if design.type == "super" or (attack.weapons and not user.character.build.stats.health):
        # Neither a super nor a stat block has a split of its own.
        share = WHOLE_SHARE * max(damage, 0) // max(damage + accuracy, damage, 1)
    kept = design.model_dump(include={"name", "unarmed_bonus", "range", "targets", "source", "self_buff", "element"})
    modules = {module.key: copies for module, copies in attack.modules if module.avatar_keeps}
    return Move(
        attack=SeenAttack(type="normal" if attack.is_normal else "special", damage_share=share, modules=modules, **kept)
    )


# Book: Technological Modules.
def copy_a_move(scene: Scene, user: Fighter) -> None:
    """Borrow what the target last used or, if they have used nothing, what the nearest enemy did."""
    field = scene.battlefield
    if field is None:
        scene.say("Copy: for a round, you can use something that you have seen an enemy use.")
        return
    foes = [target.id for target, _ in scene.aimed if target is not scene.actor] + field.foes(user.id, field.length)
    seen = (Fighter(field.combatant(foe), user.rules).notes.last_move for foe in foes)
    if move := next(filter(None, seen), None):
        status = user.catalog.statuses[COPY]
        give_status(scene.actor, status, until=timed(scene, status, scene.actor))
        note(scene.actor, copied=move)
        scene.say(f"{user.character.name} copies {move_name(user, move)}.")
    else:
        scene.say("No enemy has used anything to copy yet.")


def move_name(user: Fighter, move: Move) -> str:
    entry = user.catalog.spells.get(move.spell or "") or user.rules.items.get(move.item or "")
    return move.attack.as_attack().title if move.attack else entry.name if entry else "something"
