"""The real command, with a daemon and a home of its own."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

PROGRAM = os.environ.get("OFFSTAGE_PROGRAM", str(Path(__file__).parents[3] / "build/offstage"))


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("the condition did not come to hold")
        time.sleep(0.05)
    return value


class Link:
    """A connection to a daemon, as the console has."""

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(120)
        try:
            self.socket.connect(str(path))
        except OSError:
            self.socket.close()
            raise
        self.lines = self.socket.makefile("rb")
        self.last_id = 0

    def close(self):
        self.lines.close()
        self.socket.close()

    def send(self, op, **fields):
        self.last_id += 1
        self.socket.sendall(json.dumps({"id": self.last_id, "op": op, **fields}).encode() + b"\n")

    def until(self, wanted):
        return next(message for message in map(json.loads, self.lines) if wanted(message))

    def request(self, op, **fields):
        self.send(op, **fields)
        return self.until(lambda message: message.get("id") == self.last_id)


def listens(home):
    with contextlib.suppress(OSError), contextlib.closing(Link(home / "offstage/run/socket")) as link:
        return link.request("status")


class Node:
    def __init__(self, home, settings, prefix=(), daemon=(PROGRAM, "serve")):
        self.home, self.prefix, self.command = home, list(prefix), daemon
        (home / "offstage").mkdir(parents=True)
        self.env = {"PATH": os.environ["PATH"], "HOME": str(home), "OFFSTAGE_HOME": str(home / "offstage")}
        self.env |= {"LANG": "C.UTF-8", "HOST_KEY": "hunter2"}
        self.configure(settings)
        self.start()

    def configure(self, settings):
        (self.home / "draft.toml").write_text(settings + "\n[preview]\nbar = false\nauto_show = false\n")
        (self.home / "draft.toml").rename(self.home / "offstage/config.toml")

    def start(self):
        self.daemon = subprocess.Popen([*self.prefix, *self.command], env=self.env, stderr=subprocess.DEVNULL)
        eventually(lambda: listens(self.home))

    def end(self, how=signal.SIGTERM):
        self.daemon.send_signal(how)
        self.daemon.wait(60)

    def link(self):
        return contextlib.closing(Link(self.home / "offstage/run/socket"))

    def spawn(self, *arguments):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [*self.prefix, PROGRAM, *map(str, arguments)]
        return subprocess.Popen(command, env=self.env, cwd=self.home, text=True, **pipes)

    def run(self, *arguments):
        return finish(self.spawn(*arguments))

    def must(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done
        return done.stdout

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def nodes(self):
        return {node["name"]: node for node in self.json("cluster", "nodes")["nodes"]}

    def await_state(self, name, state):
        eventually(lambda: self.nodes().get(name, {}).get("state") == state)

    def sessions(self, **wanted):
        return [one for one in self.json("status")["sessions"] if wanted.items() <= one.items()]

    def admit(self, member, name):
        self.must("cluster", "invite", name, "--out", member.home / "invitation.json")
        member.must("cluster", "join", "invitation.json")
        self.await_state(name, "up")


def finish(process):
    out, err = process.communicate(timeout=300)
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)
