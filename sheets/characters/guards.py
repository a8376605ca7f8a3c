"""What a role may not change. Each guard looks at the difference, however it was asked for."""

from questhall.http.errors import Conflict, Forbidden
from rules.documents import Change, Path, dotted, leaves, value_at
from rules.fields import Mark
from rules.homebrew import mentioned
from rules.schema import is_marked
from sheets.characters.legality import against_rules
from sheets.characters.loading import OpenCharacter
from sheets.characters.turns import is_in_session, running_fight
from sheets.roles import Role, may_change_earned


def earned_differences(before: OpenCharacter, after: OpenCharacter) -> list[Path]:
    old, new = (before.game.earned(side.content, before.ruleset) for side in (before, after))
    return sorted(path for path in old.keys() | new.keys() if old.get(path) != new.get(path))


def guard_earned(before: OpenCharacter, earned: list[Path]) -> None:
    if earned and not may_change_earned(before.role, before.row):
        raise Forbidden("Since this character was approved, only a GM changes what is earned.", field=dotted(earned[0]))


def guard_spent(before: OpenCharacter, after: OpenCharacter) -> None:
    table = before.table
    if table is None or table.respec or may_change_earned(before.role, before.row):
        return
    in_session = is_in_session(before)
    old, new = (before.game.spent(side.content, before.ruleset, in_session=in_session) for side in (before, after))
    for path, spent in leaves(old):
        now = value_at(new, path)
        if spent and ((now or 0) < spent if isinstance(spent, int) else now != spent):
            message = "Taking spent points back needs your GM's leave. A slip of the last few minutes can be undone."
            raise Forbidden(message, field=dotted(("build", *path)))


def guard_private(before: OpenCharacter, changes: list[Change]) -> None:
    for change in changes:
        if not before.role.owns and is_marked(before.game.character_model, change.path, Mark.PRIVATE):
            raise Forbidden("Only the character's owner changes private fields.", field=dotted(change.path))


def is_locked_in_a_fight(opened: OpenCharacter, path: Path) -> bool:
    return Role.GM not in opened.role and path[0] == "build" and path[1:2] != ("story",)


def guard_encounter(before: OpenCharacter, changes: list[Change]) -> None:
    if any(is_locked_in_a_fight(before, change.path) for change in changes) and running_fight(before):
        raise Conflict("Builds are locked until the encounter ends.")


def guard_retired(before: OpenCharacter, after: OpenCharacter) -> None:
    ruleset = after.ruleset
    if (
        after.table
        and ruleset.retired
        and (taken := ruleset.retired & mentioned(after.state) - mentioned(before.state))
    ):
        key = min(taken)
        reason = "It comes from another campaign" if key in ruleset.kept else "The GM has retired it"
        raise against_rules(after, "not_allowed", "", f"{ruleset.names[key]} can't be taken now. {reason}.")
