from questhall.deliveries.models import Hold
from tests.campaigns.calls import done, results
from tests.questhall.deliveries.worker import send_due

EVERYTHING = ["missions", "rosters", "rolls", "posts", "turns", "rewards"]


def send():
    """Send what is waiting, as if every channel's pause were over."""
    Hold.objects.all().delete()
    send_due()


class Channel:
    """A webhook of a campaign, and its other end on the stand-in."""

    def __init__(self, hall, discord, **asked):
        self.gm, self.remote, self.known = hall.gm, discord.webhook(), 0
        self.route = f"webhooks/{hall.add('webhooks', url=self.remote.url, **asked)['id']}/"

    def hears(self):
        """Send, and give the embeds that are new since the last time."""
        send()
        new, self.known = self.remote.embeds[self.known :], len(self.remote.embeds)
        return new

    def titles(self):
        return [embed["title"] for embed in self.hears()]

    def read(self):
        return done(self.gm, "get", self.route)

    def change(self, **fields):
        return done(self.gm, "patch", self.route, **fields)

    def deliveries(self):
        return results(self.gm, f"{self.route}deliveries/")[::-1]

    def states(self):
        return [each["state"] for each in self.deliveries()]

    def calls(self):
        return [(call.method, call.status) for call in self.remote.calls]


def fields(embed):
    return {field["name"]: field["value"] for field in embed["fields"]}
