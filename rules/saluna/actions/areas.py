"""Taking in those whom an action reaches although nobody chose them."""

from collections.abc import Callable, Iterable

from rules.play.actions import Action, Answers
from rules.play.actors import Scene
from rules.saluna.combat.defence import DEFENCE


def reach_all(
    scene: Scene, action: Action, answers: Answers, others: Iterable[str], resolve: Callable[[Scene, Answers], None]
) -> None:
    """Resolve an action against its chosen targets, and then these others, who defend in their usual way."""
    field, aimed = scene.battlefield, [*scene.aimed]
    chosen = {target.id for target, _ in aimed}
    for key in others if field else ():
        if field and key not in chosen:
            bystander = field.actor(key)
            own = {each.key: each.answer(None, bystander.sheet) for each in action.asks if each.target_stat}
            shared = {name: value for name, value in answers.items() if name not in (DEFENCE, "strayed")}
            where = {"on": "self" if bystander is scene.actor else "other", "place": len(aimed)}
            aimed.append((bystander, {**shared, **own, **where}))
    if aimed:
        scene.aimed, (scene.target, answers) = aimed, aimed[0]
    scene.at_each_target(answers, resolve)
