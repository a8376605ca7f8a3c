"""What a post's text asks for: its `/roll` lines and its mentions. A quote or a code block asks nothing."""

import re
from collections.abc import Iterator, Mapping
from uuid import UUID

from campaigns.shapes import View
from questhall.accounts.models import fold_username
from rules.play.actors import Report
from rules.play.notation import read_roll, roll_freely
from rules.validation import Malformed
from sheets.play.operations import server_dice

MOST_ROLLS = 20
LONGEST_ROLL = LONGEST_LABEL = 200
ROLL = re.compile(r"/(?:roll|r)(?:\s|$)(?P<roll>[^#]*)(?:#(?P<label>.*))?", re.IGNORECASE)
MENTION = re.compile(r"(?<![\w@])@([\w.@+-]{1,150})")
FENCES = ("```", "~~~")


class PostRoll(View):
    label: str
    roll: str
    faces: list[int]
    total: int | None
    """Absent for an action that comes to no number."""
    report: Report
    """The breakdown."""
    undone: bool = False
    """Whether the action has since been taken back."""

    @classmethod
    def of(cls, report: Report, roll: str, label: str = "") -> "PostRoll":
        faces = [face for each in report.rolls for face in each.faces]
        return cls(label=label, roll=roll, faces=faces, total=report.total, report=report)


def roll_lines(text: str) -> list[PostRoll]:
    """Roll each `/roll` line. If one is faulty, none is rolled."""
    asked = [(number, found) for number, line in _live_lines(text) if (found := ROLL.fullmatch(line))]
    if len(asked) > MOST_ROLLS:
        raise Malformed({"text": f"A post can have {MOST_ROLLS} rolls at most."})
    for number, found in asked:
        if len(found["roll"]) > LONGEST_ROLL or len(found["label"] or "") > LONGEST_LABEL:
            raise Malformed({"text": f"Line {number}: a roll and its label can each have {LONGEST_ROLL} characters."})
        try:
            read_roll(found["roll"])
        except Malformed as fault:
            hint = f"{fault.errors['roll']} A label goes after a #."
            raise Malformed({"text": f"Line {number}: {hint}"}) from None
    return [
        PostRoll.of(roll_freely(found["roll"], server_dice()), found["roll"].strip(), (found["label"] or "").strip())
        for _, found in asked
    ]


def without_rolls(text: str, rolls: list[PostRoll]) -> str:
    """Drop the `/roll` lines that were rolled, as their results are shown instead. One that an edit added stays."""
    rolled = {(each.roll, each.label) for each in rolls}
    gone = {
        number
        for number, line in _live_lines(text)
        if (found := ROLL.fullmatch(line)) and (found["roll"].strip(), (found["label"] or "").strip()) in rolled
    }
    return "\n".join(line for number, line in enumerate(text.split("\n"), 1) if number not in gone).strip("\n")


def mentioned_members(text: str, names: Mapping[UUID, str]) -> set[UUID]:
    """Find the members who are mentioned. A name may be followed by a full stop, though it can also end in one."""
    by_name = {fold_username(name): member for member, name in names.items()}
    typed = {fold_username(name) for _, line in _live_lines(text) for name in MENTION.findall(line)}
    return {member for name in typed if (member := by_name.get(name) or by_name.get(name.rstrip(".@+-")))}


def _live_lines(text: str) -> Iterator[tuple[int, str]]:
    in_code = False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith(FENCES):
            in_code ^= line.count(line[:3]) == 1
        elif not in_code and not line.startswith(">"):
            yield number, line
