"""Taking in those whom an action reaches although nobody chose them."""

from collections.abc import Callable, Sequence

from rules.battle.battlefield import Battlefield
from rules.play.actions import Action, Answers
from rules.play.actors import Scene
from rules.saluna.combat.areas import Spread
from rules.saluna.combat.defence import DEFENCE

Spreading = Callable[[Battlefield, Sequence[str], Answers], Spread | None]
"""This gives the area of an action that is aimed at these targets, if it has one."""


def reach_all(
    scene: Scene, action: Action, answers: Answers, spreading: Spreading, resolve: Callable[[Scene, Answers], None]
) -> None:
    """Resolve an action against its chosen targets, and then the others in its area, who defend in their usual way."""
    field, aimed = scene.battlefield, [*scene.aimed]
    chosen = [target.id for target, _ in aimed]
    spread = spreading(field, chosen, answers) if field else None
    for key in spread.caught if spread else ():
        if field and key not in chosen:
            bystander = field.actor(key)
            own = {each.key: each.answer(None, bystander.sheet) for each in action.asks if each.target_stat}
            shared = {name: value for name, value in answers.items() if name not in (DEFENCE, "strayed")}
            where = {"on": "self" if bystander is scene.actor else "other", "place": len(aimed)}
            aimed.append((bystander, {**shared, **own, **where}))
    if aimed:
        scene.aimed, (scene.target, answers) = aimed, aimed[0]
    scene.at_each_target(answers, resolve)
