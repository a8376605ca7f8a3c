"""A GM's answer to a question that the rules have put."""

from campaigns.access import Access
from campaigns.encounters.shapes import EncounterView
from campaigns.encounters.stepping import stepping
from campaigns.encounters.unattended import after_the_foes
from campaigns.models import Encounter
from questhall.http.errors import Conflict
from questhall.live.postponing import publishing_last
from rules.battle.judgements import judge
from rules.fields import Amount, Key, Model


class Verdict(Model):
    number: Amount
    """The `number` of one of the encounter's `judgements`."""
    choice: Key


@publishing_last()
def answer_judgement(access: Access, encounter: Encounter, asked: Verdict) -> EncounterView:
    """Answer a question that the rules leave to a GM. The answer is 409 if it no longer waits."""
    with stepping(access, encounter) as opened:
        if all(each.number != asked.number for each in opened.battle.state.judgements):
            raise Conflict("That question has been answered, or no longer matters.")
        judge(opened.battle, asked.number, asked.choice)
    return after_the_foes(opened)
