"""A server that a test can stop, replace and start again, at one address."""

from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from tests.server import ROOT, free_port, serving


class Site:
    def __init__(self, folder, database):
        self.folder, self.database, self.port = folder, database, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.running, self.state = ExitStack(), "stopped"

    def stop(self):
        self.running.close()
        self.state = "stopped"

    def start(self):
        if self.state != "started":
            self._serve()
            self.state = "started"

    def upgrade(self):
        """Starts a release whose theme.js sets `window.isNextRelease`."""
        script = self.folder / "next-release/js/theme.js"
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text((ROOT / "static/js/theme.js").read_text() + "window.isNextRelease = true;\n")
        # The static files' digest doesn't see one file put in front of another, so they are collected afresh.
        (self.folder / "static.digest").write_text("")
        self._serve({"DJANGO_SETTINGS_MODULE": "tests.next_release_settings"})
        self.state = "upgraded"

    def hang(self):
        """Takes each request and never answers, as a signal that has all but gone does."""
        over = Event()
        self._stand_in(lambda handler: over.wait())
        self.running.callback(over.set)

    def leave_only_the_proxy(self):
        self._stand_in(lambda handler: handler.send_error(502))

    def _serve(self, env=None):
        self.stop()
        server = self.running.enter_context(serving(self.folder, database=self.database, port=self.port, env=env))
        self.running.callback(self._check_log, server)

    def _check_log(self, server):
        assert "Traceback" not in server.log.read_text()

    def _stand_in(self, answer):
        self.stop()
        methods = {f"do_{method}": answer for method in ("GET", "HEAD", "POST", "PATCH")}
        handler = type("Handler", (BaseHTTPRequestHandler,), methods | {"log_message": lambda *_: None})
        server = self.running.enter_context(ThreadingHTTPServer(("127.0.0.1", self.port), handler))
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        self.running.callback(server.shutdown)
