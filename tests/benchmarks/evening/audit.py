"""Sets what the pages and the stand-ins saw beside what the database holds, read by plain SQL."""

import re
from collections import Counter
from itertools import pairwise

WORDS = re.compile(r"\w+ says \d+\.")
STORED = {
    "edit": "SELECT change ->> 2 FROM sheets_revision, jsonb_array_elements(changes) change",
    "post": "SELECT text FROM campaigns_post",
    "roll": "SELECT name FROM sheets_loggedroll WHERE report ->> 'title' = '3d6'",
    "attack": "SELECT substring(summary, '^(.*): Jab') FROM campaigns_step",
    "turn": "SELECT substring(summary, '^(.*)''s turn ended') FROM campaigns_step",
}


def stored_writes(database):
    """Count the evening's writes as `Record.acknowledged` does."""
    rows = ((kind, words) for kind, query in STORED.items() for (words,) in database.execute(query))
    return Counter((kind, words) for kind, words in rows if words and words.startswith("person"))


def due_events(database, page, is_gm):
    """Map the number of each event that a page's stream should have had to when it was published."""
    kind, subject, _ = page.subject.split("/")
    wanted = {
        "campaigns": "table_id = %(id)s",
        "characters": "(object_id = %(id)s OR type = 'campaign' AND object_id = "
        "(SELECT table_id FROM sheets_character WHERE id = %(id)s))",
    }[kind]
    query = (
        f"SELECT number, created_at FROM live_event WHERE {wanted} AND number > %(since)s AND type <> 'inbox' "
        "AND (%(is_gm)s OR NOT secret) "
        "AND (user_id IS NULL OR user_id = (SELECT id FROM accounts_user WHERE username = %(name)s))"
    )
    rows = database.execute(query, {"id": subject, "since": page.since, "is_gm": is_gm, "name": page.name})
    return {number: at.timestamp() for number, at in rows}


def turn_lengths(database, fight):
    """List the seconds between the turns that ran out in a fight. One that ran out twice would leave a short one."""
    rows = database.execute(
        "SELECT created_at FROM sheets_loggedroll WHERE report ->> 'title' = 'Time ran out' "
        "AND table_id = (SELECT campaign_id FROM campaigns_encounter WHERE id = %s) ORDER BY id",
        [fight],
    )
    return [(later - earlier).total_seconds() for (earlier,), (later,) in pairwise(rows)]


def overdue_fights(database, seconds):
    query = "SELECT id FROM campaigns_encounter WHERE due_at < now() - %s * interval '1 second'"
    return database.execute(query, [seconds]).fetchall()


def deliveries(tables, acknowledged):
    """Give the posts that should have reached Discord, and a device, each with those that did."""
    posts = [words for kind, words in acknowledged if kind == "post"]
    webhooks = " ".join(table.webhook.text for table in tables if table.webhook)
    pushes = " ".join(body for table in tables if table.device for body in table.device.bodies)
    mentions = " ".join(words for words in posts if "@" in words)
    return {
        "Posts for Discord": (Counter(WORDS.findall(" ".join(posts))), Counter(WORDS.findall(webhooks))),
        "Mentions to push": (Counter(WORDS.findall(mentions)), Counter(WORDS.findall(pushes))),
    }
