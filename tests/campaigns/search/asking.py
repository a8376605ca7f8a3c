"""Short ways to search."""


def page(hall, title, text="", **fields):
    return hall.add("pages", title=title, text=text, **{"shown_to": "all", **fields})


def ask(hall, query, by=None, **filters):
    return (by or hall.gm).get(f"/api/v1/{hall.route}search/", {"q": query, **filters})


def found(hall, query, by=None, **filters):
    reply = ask(hall, query, by, **filters)
    assert reply.status_code == 200, reply.text
    return reply.json()["results"]


def titles(hall, query, by=None, **filters):
    """A post has no title of its own, so this gives its words."""
    return [hit["excerpt" if hit["type"] == "post" else "title"] for hit in found(hall, query, by, **filters)]


def marked(hit):
    return [hit["excerpt"][start:end] for start, end in hit["marks"]]
