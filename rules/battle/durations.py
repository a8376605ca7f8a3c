"""Statuses that are timed by a named combatant's turn, which may not be their bearer's."""

from rules.character import ActiveStatus, Edge
from rules.play.actors import Scene
from rules.play.playbook import AnyPlaybook


def is_timed_by(active: ActiveStatus, unit_id: str, edge: Edge) -> bool:
    until = active.until
    return until is not None and active.rounds is not None and (until.turn_of, until.edge) == (unit_id, edge)


def count_down(playbook: AnyPlaybook, unit_id: str, edge: Edge, scene: Scene) -> None:
    """Count a round off each status of `scene.actor` that this point of that combatant's turn times."""
    bearer = scene.actor

    def is_due(active: ActiveStatus) -> bool:
        return is_timed_by(active, unit_id, edge) and not (active.until and active.until.under_way)

    playbook.count_down(scene, bearer, is_due)
    for status_id, active in bearer.statuses.items():
        if active.until and active.until.under_way and is_timed_by(active, unit_id, edge):
            until = active.until.model_copy(update={"under_way": None})
            bearer.statuses[status_id] = active.model_copy(update={"until": until})
