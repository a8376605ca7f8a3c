"""Adds an application's own routes to the stand-in: follow-up messages, and registering commands."""

import json
import re
from collections import defaultdict, deque

from jsonschema import Draft202012Validator

from tests.questhall.discord.users import APPLICATION
from tests.stand_ins.discord import Discord, faults

BOT_TOKEN = "not.a.real-token"
NAMED = {"name": {"pattern": "^[a-z0-9_-]{1,32}$"}, "description": {"type": "string", "minLength": 1, "maxLength": 100}}
STRICT = {"type": "object", "additionalProperties": False, "required": ["type", *NAMED]}
FLAGS = {"required": {"type": "boolean"}, "autocomplete": {"type": "boolean"}}
OPTION = STRICT | {"properties": NAMED | FLAGS | {"type": {"enum": [3, 4, 5]}, "max_length": {"maximum": 6000}}}
OPTIONS = {"type": "array", "maxItems": 25, "items": OPTION}
COMMAND = Draft202012Validator(STRICT | {"properties": NAMED | {"type": {"const": 1}, "options": OPTIONS}})


class Application(Discord):
    def __init__(self):
        super().__init__()
        self.commands, self.follow_ups, self.next_replies = None, defaultdict(list), deque()

    def answer(self, method, target, headers, raw):
        if self.next_replies:
            return *self.next_replies.popleft(), {}
        if (method, target) == ("PUT", f"/api/v10/applications/{APPLICATION}/commands"):
            return self._register(headers, json.loads(raw))
        if method == "POST" and (path := re.fullmatch(rf"/api/v10/webhooks/{APPLICATION}/(\w+)", target)):
            self.faults += faults(body := json.loads(raw))
            if not self.originals[path[1]]:
                self.faults.append("Before the deferred message is edited, a follow-up would be as private as it.")
            self.follow_ups[path[1]].append(body)
            return 200, body, {}
        return super().answer(method, target, headers, raw)

    def _register(self, headers, commands):
        if headers.get("Authorization") != f"Bot {BOT_TOKEN}":
            return 401, {"message": "401: Unauthorized", "code": 0}, {}
        for command in commands:
            self.faults += [error.message for error in COMMAND.iter_errors(command)]
            required = [each.get("required", False) for each in command["options"]]
            if required != sorted(required, reverse=True):
                self.faults.append(f"/{command['name']} has a required option after an optional one.")
        self.commands = commands
        return 200, commands, {}
