from tests.campaigns.calls import call, done


class Wiki:
    """A page, as one client sees it."""

    def __init__(self, client, key):
        self.client, self.id, self.route = client, key, f"pages/{key}/"

    @classmethod
    def create(cls, hall, title, text="", by=None, **fields):
        return cls(by or hall.gm, hall.add("pages", by, title=title, text=text, **fields)["id"])

    def by(self, client):
        return Wiki(client, self.id)

    def read(self):
        return done(self.client, "get", self.route)

    def tries(self, **changes):
        return call(self.client, "patch", self.route, **changes)

    def set(self, **changes):
        return done(self.client, "patch", self.route, **changes)

    def titles(self, what):
        return [each["title"] for each in self.read()[what]]

    def ids(self, what):
        return [each["id"] for each in self.read()[what]]
