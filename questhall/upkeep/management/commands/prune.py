from typing import Any

from django.core.management import BaseCommand

from questhall.upkeep.pruning import prune


class Command(BaseCommand):
    help = "Deletes old events, idempotency keys and binned characters, and expired sessions, guests and invites."

    def handle(self, *args: Any, **options: Any) -> None:
        for what, count in prune().items():
            self.stdout.write(f"{what.capitalize()} deleted: {count}")
