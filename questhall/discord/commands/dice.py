"""`/roll`."""

from campaigns.rolls.operations import roll_at_table
from questhall.discord.commands.callers import Caller
from questhall.discord.commands.choosing import character_meant, own, usual_campaign, usual_character
from questhall.discord.commands.reports import report_embed
from questhall.discord.responses import said
from rules.documents import Document
from rules.play.actors import Report
from sheets.play.operations import roll_and_log, roll_dice


def roll(caller: Caller, dice: str, character: str = "", private: bool = False) -> Document:
    notation, _, label = dice.partition("#")
    name, report, footer = _rolled(caller, {"roll": notation.strip()}, character, private)
    return said(embeds=[report_embed(name, report, label=label.strip(), footer=footer)], private=private)


def _rolled(caller: Caller, asked: Document, character: str, private: bool) -> tuple[str, Report, str]:
    """Roll into a log if it is plain which is meant, and else as plain dice. Say who rolled, and where it is kept."""
    if character or caller.link:
        character_id = character_meant(caller, character) if character else usual_character(caller)
        opened = caller.open(character_id) if character_id else None
        if opened and not private and (character or not opened.is_archived):
            report = caller.call(roll_and_log, asked, character_id=character_id).report
            return opened.row.name, report, "In the roll log"
        # A GM often has no character.
        table = opened.table if opened else None if own(caller) else usual_campaign(caller)
        if table and not table.archived:
            logged = caller.call(roll_at_table, asked | {"gm_only": private}, campaign=table.pk)
            return logged.name, logged.report, "In the roll log, for you and the GMs" if private else "In the roll log"
    return caller.interaction.sender.username, caller.call(roll_dice, asked).root, "Not in a roll log"
