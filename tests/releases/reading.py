"""Walks the API as one user."""

from rest_framework.test import APIClient

OF_A_CHARACTER = ("", "revisions/", "ledger/", "items/", "rolls/", "review/", "posts/", "former-portraits/")
OF_A_CAMPAIGN = ("", "members/", "characters/", "invites/", "house-rules/", "homebrew/", "awards/", "sessions/")
OF_A_CAMPAIGN += ("news/", "rolls/", "roster/", "proposals/", "standings/", "posts/", "threads/", "bin/")
OF_A_CAMPAIGN += ("pages/tree/", "chronicle/")
OF_AN_ACCOUNT = ("auth/tokens/", "changes/", "characters/?binned=true", "inbox/", "inbox/count/", "account/discord/")
OF_AN_ACCOUNT += ("account/notifications/", "account/notifications/devices/", "account/notifications/deliveries/")
OF_A_PART = {
    "missions": ("", "signups/", "times/", "posts/"),
    "clans": ("", "treasury/", "posts/"),
    "npcs": ("",),
    "journal": ("",),
    "encounters": ("", "steps/", "posts/"),
    "pages": ("", "history/", "history/1/", "passages/"),
    "maps": ("",),
    "webhooks": ("", "deliveries/"),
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
        return [] if replies[route] == 403 else [each["id"] for each in replies[route]["results"]]

    def visit(start, routes):
        replies.update({start + route: read(client, start + route) for route in routes})

    visit("", OF_AN_ACCOUNT)
    characters = ids("characters/")
    for campaign in ids("campaigns/"):
        visit(f"campaigns/{campaign}/", OF_A_CAMPAIGN)
        characters += ids(f"campaigns/{campaign}/characters/")
        for kind, routes in OF_A_PART.items():
            for part in ids(f"campaigns/{campaign}/{kind}/"):
                visit(f"{kind}/{part}/", routes)
                if kind == "pages":
                    visit(f"campaigns/{campaign}/", (f"backlinks/?target={part}", f"pins/?target={part}"))
    for character in dict.fromkeys(characters):
        visit(f"characters/{character}/", OF_A_CHARACTER)
    return replies
