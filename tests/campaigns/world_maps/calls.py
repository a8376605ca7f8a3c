from tests.campaigns.calls import call, done
from tests.campaigns.world import picture


class Chart:
    """A map, which its campaign's GM changes."""

    def __init__(self, hall, title="The coast", shown_to="all"):
        self.gm, self.id = hall.gm, hall.add("maps", title=title, shown_to=shown_to)["id"]
        self.route = f"maps/{self.id}/"

    def read(self, by=None):
        return done(by or self.gm, "get", self.route)

    def titles(self, by=None):
        return [pin["title"] for pin in self.read(by)["pins"]]

    def tries(self, **fields):
        return call(self.gm, "post", f"{self.route}pins/", **{"x": 0.25, "y": 0.75} | fields)

    def pin(self, **fields):
        """Gives its route."""
        reply = self.tries(**fields)
        assert reply.status_code == 201, reply.json()
        return f"pins/{reply.json()['id']}/"

    def upload(self, body=None):
        return self.gm.put(
            f"/api/v1/{self.route}picture/", picture() if body is None else body, content_type="image/png"
        )
