from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # Models can only be imported once Django is set up.
        from campaigns.encounters.from_sheets import find_fight
        from sheets.characters.turns import fight_asked

        fight_asked.connect(find_fight)
