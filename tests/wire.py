"""A client of a real server, over loopback."""

import json
import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

PASSWORD = "a long quiet road"


class Wire:
    def __init__(self, url, token=""):
        self.url, self.token = url, token

    @classmethod
    def signed_up(cls, url, username):
        wire = cls(url)
        with closing(wire.connect()) as connection:
            connection.request("GET", "/accounts/sign-up/")
            page = connection.getresponse()
            cookie, form = page.headers["Set-Cookie"].split(";")[0], page.read().decode()
            fields = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
            fields["csrfmiddlewaretoken"] = re.search(r'csrfmiddlewaretoken" value="(\w+)', form)[1]
            headers = {"Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded"}
            connection.request("POST", "/accounts/sign-up/", urlencode(fields), headers)
            assert connection.getresponse().status == 302
        return cls(url, wire.do("POST", "auth/token/", username=username, password=PASSWORD)["token"])

    def connect(self):
        return HTTPConnection(urlsplit(self.url).netloc, timeout=30)

    def headers(self):
        return {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {self.token}"} if self.token else {})

    def call(self, method, route, headers=None, **body):
        """Gives the status and the JSON."""
        with closing(self.connect()) as connection:
            connection.request(
                method, f"/api/v1/{route}", json.dumps(body) if body else None, self.headers() | (headers or {})
            )
            reply = connection.getresponse()
            return reply.status, json.loads(reply.read() or "null")

    def do(self, method, route, **body):
        status, reply = self.call(method, route, **body)
        assert status < 300, reply
        return reply

    def stream(self, route, last_id=None):
        return Stream(self, route, last_id)


class Stream:
    def __init__(self, wire, route, last_id):
        self.connection, self.last_id = wire.connect(), last_id
        resume = {} if last_id is None else {"Last-Event-ID": last_id}
        self.connection.request(
            "GET", f"/api/v1/{route}events/", headers=wire.headers() | {"Accept": "text/event-stream"} | resume
        )
        self.reply = self.connection.getresponse()

    def __iter__(self):
        """Each event's data, until the server ends the stream."""
        for line in self.reply:
            field, _, value = line.decode().strip().partition(": ")
            if field == "id":
                self.last_id = value
            elif field == "data":
                yield json.loads(value)

    def until(self, **wanted):
        """All events up to the first that has these fields."""
        events = []
        for event in self:
            events.append(event)
            if wanted.items() <= event.items():
                return events
        raise AssertionError(f"The stream ended after {events}.")

    def close(self):
        self.reply.close()
        self.connection.close()
