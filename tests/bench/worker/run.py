"""Gives each task to `offstage do`, and prints a table: run.py [--only NUMBER...] KEY=VALUE...

Each KEY=VALUE is a setting, such as model.name=qwen3 or model.url=http://127.0.0.1:8080/v1.
"""

import argparse
import json
import os
import subprocess
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tasks import FILES, PAGES, TASKS, Outcome

PROGRAM = os.environ.get("OFFSTAGE_PROGRAM", str(Path(__file__).resolve().parents[3] / "build/offstage"))
SETTINGS = [
    "policy.preset=autonomous",
    "policy.allowed_sites=127.0.0.1",
    "preview.bar=false",
    "preview.auto_show=false",
]


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(PAGES.get(self.path, "Not found"))

    def do_POST(self):
        self.server.posts.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.answer("<p>Done. Thank you.</p>")

    def answer(self, body):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(f"<!doctype html><title>{self.path[1:]}</title>{body}".encode())

    def log_message(self, *_):
        pass


def attempt(goal, judge, settings, site):
    """Runs one task in a home of its own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        env = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "DISPLAY"))}
        env.update(HOME=folder, OFFSTAGE_HOME=str(home / "offstage"))

        def offstage(*words, check=True):
            return subprocess.run(
                [PROGRAM, *words], env=env, cwd=home, stdout=subprocess.PIPE, check=check
            ).stdout

        def read(name):
            return (home / name).read_text() if (home / name).exists() else ""

        for name, text in FILES.items():
            (home / name).write_text(text)
        for setting in SETTINGS + settings:
            offstage("config", "set", *setting.split("=", 1))
        site.posts = []
        try:
            goal = goal.format(site=f"http://127.0.0.1:{site.server_port}")
            result = json.loads(offstage("do", goal, "--json", check=False))
        finally:
            offstage("shutdown", "--force")
        if "error" in result:
            raise SystemExit(1)
        # The summary of an unfinished task is Offstage's, not the model's answer.
        answer = result["answer"] if result["state"] == "done" else ""
        return judge(Outcome(answer, site.posts, read)), result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="+")
    parser.add_argument("--only", type=int, action="append", help="a task's number, from 1")
    options = parser.parse_args()
    site = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    threading.Thread(target=site.serve_forever, daemon=True).start()
    chosen = [TASKS[number - 1] for number in options.only] if options.only else TASKS
    print("| Task | Reached | State | Steps | Tokens in | Cached | Out | Answer |\n" + "| --- " * 8 + "|")
    score = 0
    for name, goal, judge in chosen:
        passed, result = attempt(goal, judge, options.settings, site)
        score += passed
        cells = [
            name,
            "yes" if passed else "no",
            result["state"],
            result["steps"],
            *result["tokens"].values(),
        ]
        print("|", " | ".join(map(str, cells)), "|", json.dumps(result["answer"][:200]), "|", flush=True)
    print(f"\n{score} of {len(chosen)}")


if __name__ == "__main__":
    main()
