"""A site that stores names and can hold its replies back, and a stand-in for a model that signs it."""

import json
import threading
from http.server import ThreadingHTTPServer

from serving import QuietHandler, scripted_turn

REPORT = bytes(range(256)) * 3000
PAGE = b"""<html lang=en><title>Register</title>
<form onsubmit="fetch('/add', {method: 'POST', body: who.value}).then(() => said.append('Stored')); return false">
<input id=who aria-label=Name style="position: fixed; left: 0; top: 200px; width: 300px; height: 50px">
<button>Save</button></form><p id=said role=status></p><a href=/report.bin download>Report</a>
<input type=file aria-label=Attachment>"""


class Handler(QuietHandler):
    def do_GET(self):
        self.reply(REPORT, "application/octet-stream") if self.path == "/report.bin" else self.reply(PAGE)

    def do_POST(self):
        body = self.body()
        if self.path != "/add":
            return self.reply(self.server.think(json.loads(body)["messages"]), "application/json")
        self.server.entries.append((body.decode(), self.client_address[0]))
        self.server.answering.wait()
        return self.reply(b"")


class Register(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, host):
        super().__init__((host, 0), Handler)
        self.url = f"http://{host}:{self.server_port}/"
        self.entries = []
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        """A node that is killed leaves its requests half done."""

    def close(self):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def names(self):
        return sorted(name for name, _ in self.entries)

    def workflow(self):
        steps = [
            {"tool": "open_urls", "args": {"urls": [self.url]}},
            {"tool": "perform", "args": {"action": "fill", "name": "Name", "text": "{{name}}"}},
            {"tool": "perform", "args": {"action": "click", "name": "Save"}, "expect": "Stored", "seconds": 120},
        ]
        return {"version": 1, "goal": "Register a name", "values": {"name": "Ada"}, "steps": steps}

    def think(self, messages):
        steps = json.loads(json.dumps(self.workflow()["steps"]).replace("{{name}}", "Model"))
        calls = [(step["tool"], step["args"]) for step in steps]
        return json.dumps(scripted_turn(messages, calls, "It is stored.")).encode()
