from typing import Any

from django.core.management.base import BaseCommand

from questhall.jobs.running import keep_running_jobs


class Command(BaseCommand):
    help = "Runs jobs and sends deliveries, until it is stopped. `questhall serve` does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        keep_running_jobs()
