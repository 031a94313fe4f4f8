"""Runs the manual's commands, page by page, and checks its examples, references and links."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "cluster"))
import world  # noqa: E402
from node import PROGRAM, eventually, listens  # noqa: E402

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# Other people's programs, and those that the tests of the packages and of embedding run.
NOT_RUN = {"claude", "codex", "code", "llama-server", "sudo", "systemctl", "cmake", "export"}
REPLACED = {"SESSION": "cli", "192.0.2.1": "127.0.0.1", "https://intranet.example.com/": world.SITE}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def commands(page):
    """Each command, with the first line that the page shows it to print."""
    for block in blocks(page, "(?:sh|console)"):
        if block.startswith("$ "):
            yield from re.findall(r"^\$ (.*)\n(?:(?!\$ )(.*))?", block, re.M)
        else:
            yield from ((line, "") for line in block.replace("\\\n", "").splitlines())


class Person:
    def __init__(self, home, desktop):
        self.home, self.env = home, desktop | world.furnish(home, PROGRAM)
        self.running = []

    def run(self, command):
        done = subprocess.run(
            ["bash", "-c", command], env=self.env, cwd=self.home, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done
        return done.stdout

    def start(self, command):
        quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        self.running.append(subprocess.Popen(["bash", "-c", command], env=self.env, cwd=self.home, process_group=0, **quiet))
        return self.running[-1]

    def open_site(self, session="cli"):
        self.run(f"offstage call open_urls '{json.dumps({'urls': [world.SITE]})}' --session {session}")

    def waiting_request(self):
        def waiting():
            return json.loads(self.run("offstage approvals --json"))["approvals"]

        if not waiting():
            self.run("offstage config set policy.preset balanced")
            watcher = self.start("offstage approvals --watch 2>watching")
            eventually(lambda: watcher.poll() is None and self.run("cat watching || true"))
            self.open_site("asking")
            self.start("""offstage call perform '{"action": "click", "name": "Save"}' --session asking""")
        return eventually(waiting)[0]["id"]

    def follow(self, command):
        if "SESSION" in command.split("#")[0] or "{{secret" in command:
            self.open_site()
        if " ID" in command:
            command = command.replace(" ID", " " + self.waiting_request())
        for shown, real in REPLACED.items():
            command = command.replace(shown, real)
        if command.endswith("&"):
            self.start(command + " wait")
            return eventually(lambda: "(Galculator, private)" in self.run("offstage call list_windows"))
        if command.startswith("offstage login"):
            self.run("offstage shutdown --force")
            browser = self.start(command)
            world.await_window("Office", self.env)
            self.run("wmctrl -c Office")
            assert browser.wait(60) == 0
        elif command.startswith("offstage serve"):
            self.run("offstage shutdown --force")
            daemon = self.start(command)
            eventually(lambda: listens(self.home))
            self.run("offstage shutdown")
            assert daemon.wait(60) == 0
        else:
            return self.run(command)
        return ""

    def leave(self):
        self.run("offstage shutdown --force; for m in server spare; do ssh $m offstage shutdown --force; done")
        for process in self.running:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()


class Manual(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.desktop = world.start(Path(cls.enterClassContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))))

    def person(self):
        return Person(Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))), self.desktop)

    def check(self, person, command, shown):
        program = command.split()[0]
        if program.startswith("scripts/"):
            self.assertTrue(os.access(ROOT / program, os.X_OK))
        elif program not in NOT_RUN:
            printed = person.follow(command)
            if shown:
                self.assertRegex(printed, "^" + re.sub(r"\d+", r"\\d+", re.escape(shown)))

    def test_every_command_works_in_the_order_of_its_page(self):
        for page in PAGES:
            if not any(commands(page)):
                continue
            person = self.person()
            for command, shown in commands(page):
                with self.subTest(page=page.name, command=command):
                    self.check(person, command, shown)
            person.leave()

    def test_every_example_of_settings_or_of_a_workflow_is_taken(self):
        person = self.person()
        (person.home / "example.json").write_text(blocks(ROOT / "docs/workflows.md", "json")[0])
        self.assertEqual(json.loads(person.run("offstage replay example.json --json"))["state"], "done")
        for settings in (block for page in PAGES for block in blocks(page, "toml")):
            (person.home / "offstage/config.toml").write_text(settings)
            person.run("offstage config get")
        person.leave()

    def test_the_references_are_as_the_code_has_them(self):
        for name in "tools", "settings":
            table = subprocess.check_output([PROGRAM, "reference", name], text=True)
            page = (ROOT / f"docs/{name}.md").read_text()
            self.assertIn(f"<!-- reference -->\n{table}<!-- /reference -->", page, "run scripts/references")

    def test_every_link_leads_somewhere_and_the_readme_to_every_page(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"(?s)```.*?```", "", page.read_text())):
                with self.subTest(page=page.name, link=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings])
        for page in PAGES[1:]:
            self.assertIn(f"({page.relative_to(ROOT)})", PAGES[0].read_text())


if __name__ == "__main__":
    unittest.main(verbosity=2)
