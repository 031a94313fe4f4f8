"""What the manual's examples take for granted: a desktop, a website, a model and other machines."""

import json
import os
import subprocess
import threading
from http.server import ThreadingHTTPServer

from node import eventually
from serving import QuietHandler, scripted_turn

SITE = "http://127.0.0.1:8000/"
PAGE = b"""<html lang=en><title>Office</title><input aria-label=Meeting><button onclick="said.append('Booked')">Book</button>
<input aria-label=Name id=who><input aria-label=Password type=password><p id=said role=status></p>
<button onclick="said.append('Saved ' + who.value)">Save</button>"""
STEPS = [
    ("open_urls", {"urls": [SITE]}),
    ("perform", {"action": "fill", "name": "Name", "text": "Ada Lovelace"}),
    ("perform", {"action": "click", "name": "Save"}),
]
SETTINGS = f"""[policy]
preset = "autonomous"
[preview]
bar = false
auto_show = false
[permissions]
accessibility = true
[model]
name = "stand-in"
url = "{SITE}v1"
[secrets.mail]
env = "MAIL_PASSWORD"
for = ["127.0.0.1"]
"""
# Another machine is another home. Its name stands for loopback.
PROGRAMS = {
    "ssh": '[ "$1" = -N ] && exit; cd "$HOME/$1" && shift && OFFSTAGE_HOME=$PWD/offstage exec "$@"',
    "scp": 'cp "$1" "$HOME/${2%:}"',
    "xdg-open": 'test -f "$1"',
    "../build/my-app": "exec galculator",
}
running = []


class Handler(QuietHandler):
    def do_GET(self):
        self.reply(PAGE)

    def do_POST(self):
        answer = scripted_turn(json.loads(self.body())["messages"], STEPS, "It is saved.")
        if self.path.endswith("/messages"):
            answer = {"role": "assistant", "content": [{"type": "text", "text": "At nine."}], "stop_reason": "end_turn"}
        self.reply(json.dumps(answer).encode(), "application/json")


def await_window(title, env):
    """`xdotool search --sync` would give up when another window closes while it looks."""
    eventually(lambda: title in subprocess.run(["wmctrl", "-l"], env=env, capture_output=True, text=True).stdout)


def start(home):
    """Gives the variables of its desktop. It needs isolated.sh around it, which ends all that it starts."""
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    threading.Thread(target=ThreadingHTTPServer(("127.0.0.1", 8000), Handler).serve_forever, daemon=True).start()
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "XDG_RUNTIME_DIR": str(home), "LANG": "C.UTF-8"}

    def spawn(*command):
        running.append(subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        return running[-1].stdout

    env["DISPLAY"] = ":" + spawn("Xvfb", "-displayfd", "1", "-noreset").readline().strip()
    bus = spawn("dbus-daemon", "--session", "--nofork", "--print-address")
    env["DBUS_SESSION_BUS_ADDRESS"] = bus.readline().strip()
    spawn("openbox", "--startup", "galculator")
    await_window("galculator", env)
    return env


def furnish(home, program):
    """Gives the variables that a person has in `home`."""
    for machine in ".", "server", "spare":
        (home / machine / "offstage").mkdir(parents=True)
        (home / machine / "offstage/config.toml").write_text(SETTINGS)
    for folder in "bin", "build":
        (home / folder).mkdir()
    for name, script in PROGRAMS.items():
        (home / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (home / "bin" / name).chmod(0o755)
    (home / "bin/offstage").symlink_to(program)
    (home / "notes.txt").touch()
    (home / "people.csv").write_text("name\nGrace\nEdith\n")
    steps = [{"tool": tool, "args": arguments} for tool, arguments in STEPS]
    steps[1]["args"] = steps[1]["args"] | {"text": "{{name}}"}
    steps[2]["expect"] = "Saved"
    (home / "add.json").write_text(json.dumps({"version": 1, "values": {"name": "Ada"}, "steps": steps}))
    return {
        "PATH": f"{home}/bin:{os.environ['PATH']}",
        "HOME": str(home),
        "OFFSTAGE_HOME": str(home / "offstage"),
        "MAIL_PASSWORD": "correct horse",
    }
