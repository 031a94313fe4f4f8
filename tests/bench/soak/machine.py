"""The person's desktop, a web server and a daemon, and what can be measured of them."""

import ctypes
import http.server
import json
import os
import secrets
import socket
import subprocess
import threading
import time
from pathlib import Path

FORM = ["/usr/bin/python3", str(Path(__file__).parents[2] / "e2e/setups/form.py")]
HANG_SECONDS = 90
SETTINGS = """
[policy]
preset = "autonomous"
[permissions]
accessibility = true
screen_recording = true
[preview]
bar = false
auto_show = false
"""
# The same controls as form.py's, which write the same log.
PAGE = b"""<!doctype html><script>
function note(line) { const r = new XMLHttpRequest(); r.open("POST", location.pathname, false); r.send(line); }
let added = 0;
</script><input aria-label=Note oninput="note('text ' + value)"><button onclick="note('idle')">Idle</button>
<button onclick="note('add'); count.innerText = `Added an ${++added % 2 ? 'odd' : 'even'} number`">Add</button>
<p id=count>Added nothing"""


def until(condition, seconds=HANG_SECONDS):
    limit = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > limit:
            return False
        time.sleep(0.01)
    return True


def about(pid, what):
    try:
        return Path(f"/proc/{pid}/{what}").read_text(errors="replace")
    except OSError:
        return ""


def descendants(pid):
    threads = [path.name for path in Path(f"/proc/{pid}/task").glob("*")]
    children = [int(child) for thread in threads for child in about(pid, f"task/{thread}/children").split()]
    return children + [below for child in children for below in descendants(child)]


class Link:
    """A connection to the daemon. A reply that does not come in time raises TimeoutError."""

    def __init__(self, machine):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(HANG_SECONDS)
        self.socket.connect(str(machine.home / "run/socket"))
        self.lines = self.socket.makefile("rb")
        self.ask(op="hello", variables=machine.variables, working_folder=str(machine.home))

    def ask(self, **request):
        self.socket.sendall(json.dumps(request).encode() + b"\n")
        reply = json.loads(self.lines.readline())
        return reply["result"] if "result" in reply else {"outcome": "error", "text": "", **reply["error"]}


class Machine:
    def __init__(self, offstage, home):
        self.home = home
        self.programs = []
        (home / "config.toml").write_text(SETTINGS)
        (home / ".Xauthority").write_bytes(b"\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10" + secrets.token_bytes(16))
        self.variables = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "XAUTHORITY": str(home / ".Xauthority")}
        self.variables |= dict.fromkeys(["HOME", "OFFSTAGE_HOME", "XDG_RUNTIME_DIR"], str(home))
        server = ["Xvfb", "-displayfd", "1", "-auth", home / ".Xauthority", "-extension", "GLX", "-noreset"]
        self.variables["DISPLAY"] = ":" + self.announcing(server)
        bus = ["dbus-daemon", "--session", "--nofork", "--print-address", f"--address=unix:path={home}/bus"]
        self.variables["DBUS_SESSION_BUS_ADDRESS"] = self.announcing(bus)
        self.announcing(["openbox", "--sm-disable", "--startup", "echo ready"])
        self.daemon = self.launch([offstage, "serve"])
        until((home / "run/socket").exists)
        self.site = self.serve()

    def launch(self, command, output=subprocess.DEVNULL):
        self.programs = [program for program in self.programs if program.poll() is None]
        self.programs.append(subprocess.Popen(command, env=self.variables, stdout=output, stderr=subprocess.DEVNULL))
        return self.programs[-1]

    def announcing(self, command):
        return self.launch(command, subprocess.PIPE).stdout.readline().decode().strip()

    def serve(self):
        home = self.home

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + PAGE)

            def do_POST(self):
                with (home / Path(self.path).name).open("ab") as log:
                    log.write(self.rfile.read(int(self.headers["Content-Length"])) + b"\n")
                self.wfile.write(b"HTTP/1.0 204 No Content\r\n\r\n")

        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.handle_error = lambda *_: None  # A browser that is killed leaves its requests half made.
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    def x_resources(self):
        """Counts those of every client of the person's display."""
        os.environ["XAUTHORITY"] = self.variables["XAUTHORITY"]
        xlib, xres = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXRes.so.1")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(xlib.XOpenDisplay(self.variables["DISPLAY"].encode()))

        def pairs(query, *arguments):
            count, found = ctypes.c_int(), ctypes.POINTER(ctypes.c_ulong * 2)()
            query(display, *arguments, ctypes.byref(count), ctypes.byref(found))
            return found[: count.value]

        bases = [ctypes.c_ulong(base) for base, _ in pairs(xres.XResQueryClients)]
        total = sum(count & 0xFFFFFFFF for base in bases for _, count in pairs(xres.XResQueryClientResources, base))
        xlib.XCloseDisplay(display)
        return total

    def measure(self):
        pid = self.daemon.pid
        status = dict(line.split(":", 1) for line in about(pid, "status").splitlines())
        return {
            "memory (MB)": int(status["RssAnon"].split()[0]) // 1024,
            "threads": int(status["Threads"]),
            "descriptors": len(os.listdir(f"/proc/{pid}/fd")),
            "processes": len(descendants(pid)),
            "X resources": self.x_resources(),
        }

    def close(self):
        for program in reversed(self.programs):
            program.terminate()
            try:
                program.wait(30)
            except subprocess.TimeoutExpired:
                program.kill()
