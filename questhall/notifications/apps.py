from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save


class NotificationsConfig(AppConfig):
    name = "questhall.notifications"

    def ready(self) -> None:
        # Models can only be imported once Django is set up.
        from questhall.deliveries.sending import senders
        from questhall.jobs.running import handlers, watchers
        from questhall.notifications import account_changes, following, mail, push, recipients, telling

        watchers.append(following.follow_events)
        handlers[recipients.LOOK] = handlers[recipients.LOOK_AGAIN] = telling.look
        senders[recipients.PUSH], senders[recipients.EMAIL] = push.send_push, mail.send_mail
        user_logged_in.connect(account_changes.signed_in)
        user_logged_out.connect(account_changes.signed_out)
        post_save.connect(account_changes.account_saved, settings.AUTH_USER_MODEL)
