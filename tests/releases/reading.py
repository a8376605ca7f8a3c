"""Walks the API as one user."""

from rest_framework.test import APIClient

OF_A_CHARACTER = ("", "revisions/", "ledger/", "items/", "rolls/", "review/")
OF_A_CAMPAIGN = ("", "members/", "characters/", "invites/", "house-rules/", "homebrew/", "awards/", "sessions/")
OF_A_CAMPAIGN += ("news/", "rolls/")
OF_A_PART = {
    "missions": ("", "signups/"),
    "clans": ("", "treasury/"),
    "npcs": ("",),
    "journal": ("",),
    "encounters": ("", "steps/"),
}


def bearing(token):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
    return client


def read(client, route):
    """The reply, with all its pages joined, or the status of a refusal."""
    reply = client.get(f"/api/v1/{route}")
    if reply.status_code != 200:
        return reply.status_code
    whole = page = reply.json()
    while page.get("next"):
        page = client.get(page["next"]).json()
        whole = {"results": whole["results"] + page["results"]}
    return whole


def read_everything(client):
    """By route."""
    replies = {}

    def ids(route):
        replies[route] = read(client, route)
        return [each["id"] for each in replies[route]["results"]]

    def visit(start, routes):
        replies.update({start + route: read(client, start + route) for route in routes})

    visit("", ("auth/tokens/", "changes/", "characters/?binned=true"))
    characters = ids("characters/")
    for campaign in ids("campaigns/"):
        visit(f"campaigns/{campaign}/", OF_A_CAMPAIGN)
        characters += ids(f"campaigns/{campaign}/characters/")
        for kind, routes in OF_A_PART.items():
            for part in ids(f"campaigns/{campaign}/{kind}/"):
                visit(f"{kind}/{part}/", routes)
    for character in dict.fromkeys(characters):
        visit(f"characters/{character}/", OF_A_CHARACTER)
    return replies
