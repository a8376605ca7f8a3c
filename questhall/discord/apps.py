from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class DiscordConfig(AppConfig):
    name = "questhall.discord"

    def ready(self) -> None:
        # Models can only be imported once Django is set up.
        from questhall.deliveries.sending import senders
        from questhall.discord import late_answers, links

        senders[late_answers.SENDER] = late_answers.send_oldest
        post_save.connect(links.unlink_on_new_password, settings.AUTH_USER_MODEL)
