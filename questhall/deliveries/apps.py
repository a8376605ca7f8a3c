from django.apps import AppConfig


class DeliveriesConfig(AppConfig):
    name = "questhall.deliveries"

    def ready(self) -> None:
        # Models can only be imported once Django is set up.
        from questhall.deliveries.running import keep_sending
        from questhall.jobs.running import loops

        loops["deliveries"] = keep_sending
