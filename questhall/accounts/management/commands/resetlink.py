from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.management import BaseCommand, CommandError
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from questhall.accounts.models import User


class Command(BaseCommand):
    help = "Prints a link with which a user chooses a new password. It works once, for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(options["username"])
        except User.DoesNotExist:
            raise CommandError(f"There is no user called {options['username']}.") from None
        route = (urlsafe_base64_encode(force_bytes(user.pk)), default_token_generator.make_token(user))
        self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + reverse("new-password", args=route))
