import json
import os
import re
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from questhall.deliveries.sending import TryLater, Undeliverable
from questhall.discord.api import call_discord
from questhall.discord.commands.table import COMMANDS

APPLICATION, TOKEN = "QUESTHALL_DISCORD_APPLICATION_ID", "QUESTHALL_DISCORD_BOT_TOKEN"
ADVICE = {
    401: f"Check {TOKEN}.",
    403: f"Check that {TOKEN} is of the application in {APPLICATION}.",
    404: f"Check {APPLICATION}.",
    429: "Wait a minute, then try again.",
}


class Command(BaseCommand):
    help = f"Replaces the Discord application's slash commands with Questhall's. Set {APPLICATION} and {TOKEN}."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="print the commands as JSON, and send nothing")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        commands = [command.registration() for command in COMMANDS.values()]
        if dry_run:
            self.stdout.write(json.dumps(commands, indent=2))
            return
        # The token isn't a setting, as the running site never needs it.
        application, token = (os.environ.get(name, "").strip() for name in (APPLICATION, TOKEN))
        if not re.fullmatch("[0-9]{1,20}", application):
            raise CommandError(f"Set {APPLICATION} to the application's ID, which is all digits.")
        if not re.fullmatch("[!-~]+", token):
            raise CommandError(f"Set {TOKEN} to the token of the application's bot.")
        try:
            reply = call_discord("PUT", f"/applications/{application}/commands", commands, f"Bot {token}")
        except (TryLater, Undeliverable) as error:
            raise CommandError(f"The commands weren't registered. {error}") from None
        if reply.status != 200:
            advice = ADVICE.get(reply.status) or json.dumps(reply.json())
            raise CommandError(f"The commands weren't registered: Discord answered {reply.status}. {advice}")
        self.stdout.write(f"Registered {', '.join(f'/{name}' for name in COMMANDS)}.")
