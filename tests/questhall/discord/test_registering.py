import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.questhall.discord.stand_in import BOT_TOKEN
from tests.questhall.discord.users import APPLICATION

NAMES = {"link", "unlink", "character", "roll", "sheet", "attack", "check", "hp", "turn", "missions", "rule"}


@pytest.fixture
def register(discord, monkeypatch):
    def run(*arguments, application=APPLICATION, token=BOT_TOKEN):
        monkeypatch.setenv("QUESTHALL_DISCORD_APPLICATION_ID", application)
        monkeypatch.setenv("QUESTHALL_DISCORD_BOT_TOKEN", token)
        call_command("registerdiscord", *arguments, stdout=(printed := StringIO()))
        return printed.getvalue()

    return run


def test_one_command_registers_them_all(register, discord):
    planned = json.loads(register("--dry-run", token=""))
    assert discord.commands is None
    assert register().startswith("Registered /link, ")
    assert discord.commands == planned
    assert {each["name"] for each in planned} == NAMES


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({"application": "../users"}, "Set QUESTHALL_DISCORD_APPLICATION_ID"),
        ({"token": ""}, "Set QUESTHALL_DISCORD_BOT_TOKEN"),
        ({"token": "wrong"}, "401. Check QUESTHALL_DISCORD_BOT_TOKEN"),
        ({"application": "1"}, "404. Check QUESTHALL_DISCORD_APPLICATION_ID"),
    ],
)
def test_a_failure_says_what_to_check(given, advice, register, discord):
    with pytest.raises(CommandError, match=advice):
        register(**given)
    assert discord.commands is None
