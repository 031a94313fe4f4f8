"""Three nodes in network namespaces of their own, with real browsers, judged by what the site received."""

import base64
import collections
import csv
import json
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from network import BRIDGE, Host, make_bridge
from node import Node, eventually, finish
from register import REPORT, Register

AUTONOMOUS = '[policy]\npreset = "autonomous"\n'


def setUpModule():
    make_bridge()


class Cluster(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.site = Register(BRIDGE)
        self.addCleanup(self.site.close)
        self.a, self.b, self.c = map(self.add_node, "abc")
        self.a.must("cluster", "init", "--listen", f"{self.a.host.address}:7700")
        self.a.admit(self.b, "b")
        self.a.admit(self.c, "c")
        (self.a.home / "register.json").write_text(json.dumps(self.site.workflow()))

    def add_node(self, name):
        host = Host()
        self.addCleanup(host.close)
        node = Node(self.folder / name, AUTONOMOUS, host.prefix)
        node.host = host
        self.addCleanup(node.end)
        return node

    def call(self, tool, session="s", **arguments):
        return self.a.json("call", tool, json.dumps(arguments), "--session", session, "--node", "b")

    def must_call(self, tool, **arguments):
        result = self.call(tool, **arguments)
        self.assertNotEqual(result["outcome"], "error", result["text"])
        return result


class Faults(Cluster):
    def batch(self, rows, jobs):
        self.rows = [f"name {number:02}" for number in range(rows)]
        (self.a.home / "rows.csv").write_text("\n".join(["name", *self.rows]))
        return self.a.spawn("replay", "register.json", "--each", "rows.csv", "--node", "any", "--jobs", jobs)

    def held_batch(self, rows, jobs):
        """Returns once every session has sent a row that the site has not confirmed."""
        self.site.answering.clear()
        batch = self.batch(rows, jobs)
        eventually(lambda: len(self.site.entries) == jobs)
        return batch

    def sent_from(self, node):
        return sorted(name for name, address in self.site.entries if address == node.host.address)

    def rows_in(self, state):
        with open(self.a.home / "rows.results.csv", encoding="utf-8-sig") as results:
            return sorted(row["name"] for row in csv.DictReader(results) if row["state"] == state)

    def check_summary(self, batch, counts):
        self.assertIn(counts, finish(batch).stdout, (self.a.home / "rows.results.csv").read_text())

    def test_a_killed_node_leaves_its_rows_uncertain_and_the_rest_go_elsewhere(self):
        batch = self.held_batch(30, 18)
        running = collections.Counter(one["node"] for one in self.a.sessions(state="running"))
        self.assertEqual(running, {"local": 6, "b": 6, "c": 6})
        self.assertEqual([node["sessions"] for node in self.a.nodes().values()], [6, 6, 6])

        self.b.end(signal.SIGKILL)
        eventually(lambda: len(self.a.sessions(node="b", state="needs_attention")) == 6)
        self.assertEqual(self.a.nodes()["b"]["state"], "down")
        for lost in self.a.sessions(node="b"):
            self.assertIn('last known step: click button "Save"', lost["status"])
        self.site.answering.set()
        self.check_summary(batch, "24 done, 0 failed, 6 uncertain")
        self.assertEqual(self.rows_in("uncertain"), self.sent_from(self.b))

        self.assertIn('no node "b" is up', self.a.run("replay", "register.json", "--node", "b").stderr)
        self.b.start()
        self.a.await_state("b", "up")
        self.assertIn("30 skipped", finish(self.batch(30, 18)).stdout)
        self.assertEqual(self.site.names(), self.rows)

    def test_both_sides_of_a_partition_give_up_its_sessions_and_it_heals_by_itself(self):
        batch = self.held_batch(9, 3)
        self.c.host.cut_off()
        self.a.await_state("c", "down")
        stopped = eventually(lambda: self.c.sessions(state="stopped"))
        self.assertEqual([one["status"] for one in stopped], ["the coordinating node was lost"])
        self.site.answering.set()
        self.check_summary(batch, "8 done, 0 failed, 1 uncertain")
        self.assertEqual(self.rows_in("uncertain"), self.sent_from(self.c))

        self.c.host.heal()
        self.a.await_state("c", "up")
        self.assertEqual([one["state"] for one in self.a.sessions(node="c")], ["needs_attention"])
        self.a.must("replay", "register.json", "--node", "c")
        self.assertEqual(self.site.names(), ["Ada", *self.rows])
        self.assertIn("Ada", self.sent_from(self.c))

    def test_a_restarted_coordinating_node_gets_its_members_back_and_repeats_no_row(self):
        batch = self.held_batch(6, 3)
        self.a.end(signal.SIGKILL)
        self.assertIn("the daemon has gone", finish(batch).stderr)
        for member in self.b, self.c:
            eventually(lambda member=member: member.sessions(state="stopped"))
        self.site.answering.set()

        self.a.start()
        for name in "bc":
            self.a.await_state(name, "up")
        self.assertIn("3 done, 0 failed, 0 uncertain, 3 skipped", finish(self.batch(6, 3)).stdout)
        self.assertEqual(self.site.names(), self.rows)
        self.assertEqual(len(self.rows_in("uncertain")), 3)

    def test_strangers_are_turned_away_and_disturb_no_member(self):
        self.must_call("open_urls", urls=[self.site.url])
        stranger = self.add_node("d")
        stranger.must("cluster", "init", "--listen", "127.0.0.1:7700")
        address = f"{self.a.host.address}:7700"
        stranger.must("cluster", "invite", "d", "--out", "other.json", "--address", address)
        stranger.must("cluster", "leave")
        self.assertIn("certificate is not from the cluster", stranger.run("cluster", "join", "other.json").stderr)
        stranger.must("cluster", "leave")
        kept = [file for file in (stranger.home / "offstage").rglob("*") if file.is_file()]
        self.assertEqual([file for file in kept if b"PRIVATE KEY" in file.read_bytes()], [])

        def greeting(identity):
            """What a TLS client gets that does not check the server, and so goes on to show its own certificate."""
            options = []
            if identity:
                fields = json.loads(identity.read_text())
                (self.folder / "own.pem").write_text(fields["certificate"] + fields["key"])
                options = ["-cert", self.folder / "own.pem"]
            command = ["openssl", "s_client", "-quiet", "-connect", address, *options]
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as client:
                first = client.stdout.read(1)
                client.kill()
                return first

        self.assertEqual(greeting(None), b"")
        self.assertEqual(greeting(stranger.home / "other.json"), b"")
        self.assertNotEqual(greeting(self.b.home / "invitation.json"), b"")

        twin = stranger.run("cluster", "join", self.b.home / "invitation.json")
        self.assertIn('a node named "b" is already up', twin.stderr)
        self.assertEqual({name: node["state"] for name, node in self.a.nodes().items()}, dict.fromkeys(["local", "b", "c"], "up"))
        self.assertIn('button "Save"', self.must_call("read_screen_ax")["text"])
        self.assertIn("has not finished", self.b.run("cluster", "leave").stderr)


class Supervision(Cluster):
    def test_the_person_approves_watches_takes_over_and_stops_from_the_coordinating_node(self):
        self.b.configure('[policy]\npreset = "trusted"\n')
        refused = self.a.run("replay", "register.json", "--node", "b", "--preset", "autonomous")
        self.assertIn("needs_approval", refused.stdout)
        self.assertEqual(self.site.entries, [])

        link = self.enterContext(self.a.link())
        link.request("subscribe", approvals="all")
        self.must_call("open_urls", urls=[self.site.url])
        link.send("watch", session="s", size=640)
        frame = link.until(lambda message: message.get("event") == "frame" and message["data"]["jpeg"])
        self.assertEqual(base64.b64decode(frame["data"]["jpeg"])[:2], b"\xff\xd8")

        self.a.must("takeover", "s")
        self.assertEqual(self.call("perform", action="click", name="Save")["code"], "taken_over")
        inputs = [{"kind": kind, "x": 50, "y": 220} for kind in ("press", "release")]
        self.assertIn("result", link.request("hand", session="s", inputs=[*inputs, {"kind": "text", "text": "Grace"}]))
        link.until(lambda message: message.get("event") == "frame" and message["data"] != frame["data"])
        chosen = link.request("hand", session="s", inputs=[{"kind": "answer", "text": "/etc/passwd"}])
        self.assertEqual(chosen["error"]["code"], "blocked")
        self.a.must("release", "s")
        self.must_call("read_screen_ax")

        click = self.a.spawn("call", "perform", '{"action": "click", "name": "Save"}', "--session", "s")
        request = link.until(lambda message: message.get("event") == "approval")["data"]
        self.assertIn('on the node "b"', request["why"])
        self.assertEqual(self.a.sessions(name="s")[0]["state"], "waiting_approval")
        self.assertEqual(self.site.entries, [])
        self.a.must("approve", request["id"])
        self.assertEqual(finish(click).returncode, 0)
        self.assertEqual(eventually(lambda: self.site.entries), [("Grace", self.b.host.address)])
        self.assertIn("approved by the person", self.a.must("log", "s"))

        waiting = self.a.spawn("call", "perform", '{"action": "click", "name": "Save"}', "--session", "s")
        link.until(lambda message: message.get("event") == "approval")
        self.a.must("stop", "s")
        self.assertIn("error stopped", finish(waiting).stdout)
        self.assertEqual(self.b.sessions(name="remote:s")[0]["state"], "stopped")
        eventually(lambda: not self.a.json("approvals")["approvals"])
        self.assertEqual(len(self.site.entries), 1)

    def test_a_goal_runs_on_the_node_with_most_room_and_its_downloads_can_be_fetched(self):
        self.a.configure(f'{AUTONOMOUS}[limits]\nsessions = 1\n[model]\nname = "m"\nurl = "{self.site.url}v1"\n')
        self.b.must("call", "list_apps")
        eventually(lambda: self.a.nodes()["b"]["slots"] == 5)
        self.assertEqual(self.a.json("do", "Sign", "--node", "any", "--record", "done.json")["state"], "done")
        self.assertEqual(self.site.entries, [("Model", self.c.host.address)])
        self.assertEqual(len(json.loads((self.a.home / "done.json").read_text())["steps"]), 3)

        self.must_call("open_urls", urls=[self.site.url])
        self.must_call("perform", action="click", name="Report")
        eventually(lambda: self.a.json("downloads", "s")["files"])
        self.a.must("stop", "s")
        self.a.must("downloads", "s", "--out", "got")
        self.assertEqual((self.a.home / "got/report.bin").read_bytes(), REPORT)
        self.assertIn("exists already", self.a.run("downloads", "s", "--out", "got").stderr)

    def test_a_remote_caller_gets_nothing_that_is_the_hosts_alone(self):
        secret = f'[secrets.key]\nenv = "HOST_KEY"\nfor = ["{BRIDGE}"]\n'
        permissions = "[permissions]\naccessibility = true\nscreen_recording = true\n"
        self.a.configure(f'{AUTONOMOUS}blocked_sites = ["blocked.test"]\n{secret}')
        self.b.configure(f'{AUTONOMOUS}{secret}{permissions}[cluster]\napps = ["mousepad"]\n')
        private = self.b.home / "diary.txt"
        private.write_text("for the host's eyes")
        self.must_call("open_urls", urls=[self.site.url])
        for tool, arguments in [
            ("open_urls", {"urls": ["http://blocked.test/"]}),
            ("run_script", {"script": "1", "intent": "count"}),
            ("screen_context", {}),
            ("screenshot", {"screen": True}),
            ("perform", {"action": "fill", "name": "Name", "text": "{{secret:key}}"}),
            ("perform", {"action": "upload", "name": "Attachment", "files": [str(private)]}),
            ("perform", {"action": "upload", "name": "Attachment", "files": ["../../../../diary.txt"]}),
            ("open_app", {"app": "galculator"}),
            ("open_app", {"app": "mousepad", "surface": "desktop"}),
            ("open_app", {"app": "mousepad", "files": ["~/diary.txt"]}),
        ]:
            with self.subTest(tool=tool, arguments=arguments):
                self.assertEqual(self.call(tool, **arguments).get("code"), "blocked")
        self.assertNotIn("galculator", self.must_call("list_apps")["text"])

        folder = self.b.home / "offstage/state/downloads" / self.a.sessions(name="s")[0]["id"]
        (folder / "note.txt").touch()
        editor = self.must_call("open_app", app="mousepad", files=["note.txt"])
        self.must_call("perform", action="fill", role="textbox", text="Milk")
        self.must_call("perform", action="shortcut", keys="ctrl+s")
        eventually(lambda: (folder / "note.txt").read_text() == "Milk")
        self.assertNotIn(b"hunter2", Path(f"/proc/{editor['windowID'].split('/')[0]}/environ").read_bytes())

        # The gate passes a path that is inside the folder when it looks. Only the kernel can refuse this one.
        (folder / "link.txt").symlink_to(private)
        self.assertEqual([file["name"] for file in self.a.json("downloads", "s")["files"]], ["note.txt"])
        guarded = ["env", f"OFFSTAGE_CONFINED_TO={folder}", Path(self.b.command[0]).with_name("offstage-guardian")]
        read = subprocess.run([*guarded, "run", "", "cat", "note.txt", "link.txt"], cwd=folder, capture_output=True)
        self.assertEqual((read.stdout, b"Permission denied" in read.stderr), (b"Milk", True))
        status = Path(f"/proc/{editor['windowID'].split('/')[0]}/status").read_text()
        self.assertIn("NoNewPrivs:\t1", status)


if __name__ == "__main__":
    unittest.main(verbosity=2)
