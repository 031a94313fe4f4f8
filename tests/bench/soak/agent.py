"""One session, whose every result is judged by what its application logged."""

import collections
import random
import string
import time

from machine import FORM, Link, until

LOST = {"no_window", "stopped", "unavailable"}


class Agent:
    def __init__(self, machine, name, seed):
        self.machine, self.name, self.surface = machine, name, name.rstrip("12")
        self.random = random.Random(f"{seed} {name}")
        self.link = Link(machine)
        self.log = machine.home / f"{name}.log"
        self.log.touch()
        self.unread = self.log.open()
        # The lines that input which was asked for may still bring.
        self.owed = collections.Counter()
        self.window = self.form = None
        self.counts = collections.Counter()
        self.faults = []
        self.slowest = 0
        entry = machine.home / f".local/share/applications/{name}.desktop"
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_text(f"[Desktop Entry]\nType=Application\nName={name}\nExec={' '.join(FORM)} {self.log}\n")

    def call(self, tool, **arguments):
        start = time.monotonic()
        result = self.link.ask(op="call", session=self.name, tool=tool, arguments=arguments)
        self.slowest = max(self.slowest, time.monotonic() - start)
        return result

    def open(self):
        """Gives whether it has a window now."""
        if self.surface == "browser":
            result = self.call("open_urls", urls=[f"{self.machine.site}/{self.log.name}"])
        elif self.surface == "private":
            result = self.call("open_app", app=self.name)
        else:
            if self.form is None or self.form.poll() is not None:
                self.form = self.machine.launch([*FORM, self.log])
            result = self.call("read_screen_ax", windowID=f"{self.form.pid}/{self.name}")
        if result["outcome"] != "error":
            self.window = result["windowID"]
        elif result["code"] in ("stopped", "needs_approval"):
            self.link.ask(op="dismiss", session=self.name)
        else:
            time.sleep(0.2)
        return self.window is not None

    def choose(self):
        """An action, the line that it makes the application log, and whether it changes what the window shows."""
        words = self.name + "".join(self.random.choices(string.ascii_lowercase, k=6))
        choices = {
            "add": (12, {"action": "click", "name": "Add"}, True),
            f"text {words}": (12, {"action": "fill", "name": "Note", "text": words}, True),
            "idle": (1, {"action": "click", "name": "Idle"}, False),
        }
        if self.surface != "browser":
            choices["mark"] = (0.5, {"action": "shortcut", "keys": "ctrl+k"}, False)
            choices["press 1"] = (0.5, {"action": "click", "name": "Pad"}, False)
        [line] = self.random.choices(list(choices), [weight for weight, _, _ in choices.values()])
        return choices[line][1], line, choices[line][2]

    def take_lines(self):
        # A field is emptied before it is filled.
        lines = [line for line in self.unread.read().splitlines() if line not in ("ready", "text ")]
        for line in lines:
            self.owed[line] -= 1
            if self.owed[line] < 0:
                self.faults.append(f"input to a wrong window: {self.name} got {line!r}")
        self.owed = +self.owed
        return lines

    def act(self):
        action, line, shows = self.choose()
        self.owed[line] += 1
        result = self.call("perform", windowID=self.window, **action)
        outcome = result["outcome"]
        self.counts[result.get("code", outcome)] += 1
        logged = self.take_lines()
        # A window that is killed during an action has really changed, and the result says how.
        if result.get("code") in LOST or "\n- window" in result["text"]:
            self.window = None
        elif outcome == "changed" and not any(one == "add" or one.startswith("text") for one in logged):
            self.faults.append(f"false changed: {self.name} logged {logged} for {result['text']!r}")
        elif outcome == "unchanged" and shows:
            self.counts["unchanged, though it would show"] += 1
        if outcome != "error" and self.window and line not in logged and not until(lambda: line in self.take_lines(), 8):
            self.counts["sent and lost"] += 1
