"""Measures what a remote action adds, how soon a silent node is noticed, and what coordinating costs."""

import contextlib
import os
import signal
import socket
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "e2e/cluster"))
from node import PROGRAM, Node  # noqa: E402

SETTINGS = '[policy]\npreset = "autonomous"\n[cluster]\napps = ["editor"]\n'
TIMED_ACTIONS = 2000
LOAD_SECONDS = 15
SESSIONS = 6


class Session:
    def __init__(self, link, name, node):
        self.link, self.fields, self.count = link, {"session": name, "node": node}, 0
        opened = link.request("call", tool="open_app", arguments={"app": "editor"}, **self.fields)
        assert opened["result"]["outcome"] == "changed", opened

    def start(self):
        self.count += 1
        # Digits alone might be a clock, and would be watched.
        self.text = f"{'ab'[self.count % 2]}{self.count}"
        arguments = {"action": "fill", "name": "Name", "text": self.text}
        self.link.send("call", tool="perform", arguments=arguments, **self.fields)

    def finish(self):
        reply = self.link.until(lambda message: "id" in message)
        assert f'"{self.text}"' in reply["result"]["text"].split("\n", 1)[1], reply

    def timed(self):
        began = time.perf_counter()
        self.start()
        self.finish()
        return (time.perf_counter() - began) * 1000


def cpu_seconds(pid):
    return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def status(pid, field):
    return int(Path(f"/proc/{pid}/status").read_text().split(f"{field}:")[1].split()[0])


def load(coordinator, sessions, rate):
    """Has every session act `rate` times a second. Gives the actions a second, and the share of one core."""
    began, used, actions = time.monotonic(), cpu_seconds(coordinator.daemon.pid), 0
    while time.monotonic() < began + LOAD_SECONDS:
        if not rate:
            time.sleep(LOAD_SECONDS)
            break
        for first in range(0, len(sessions), SESSIONS):
            for step in Session.start, Session.finish:
                for session in sessions[first : first + SESSIONS]:
                    step(session)
            actions += SESSIONS
            time.sleep(max(0, began + actions / rate / len(sessions) - time.monotonic()))
    elapsed = time.monotonic() - began
    return actions / elapsed, (cpu_seconds(coordinator.daemon.pid) - used) / elapsed


def time_actions(local, remote):
    samples = zip(*((local.timed(), remote.timed()) for _ in range(TIMED_ACTIONS)), strict=True)
    for name, times in zip(("local", "remote"), samples, strict=True):
        median, tail = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name} action: median {median:.2f} ms, 95th percentile {tail:.2f} ms")


def time_silence(coordinator, member, name):
    worst = 0
    for attempt in range(5):
        coordinator.await_state(name, "up")
        time.sleep(attempt * 0.13)
        member.daemon.send_signal(signal.SIGSTOP)
        began = time.monotonic()
        coordinator.await_state(name, "down")
        worst = max(worst, time.monotonic() - began)
        member.daemon.send_signal(signal.SIGCONT)
    print(f"a silent node is noticed after at most {worst:.2f} s, in 5 tries")


def main():
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def add_node(name):
            node = Node(folder / name, SETTINGS, daemon=[Path(PROGRAM).with_name("fake-daemon")])
            stack.callback(node.end)
            return node

        def open_session(name, node):
            return Session(stack.enter_context(coordinator.link()), name, node)

        coordinator = add_node("coordinator")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        coordinator.must("cluster", "init", "--listen", f"127.0.0.1:{port}")
        members, sessions, rows = [], [], []
        for size in 3, 10, 30:
            for name in (f"n{number}" for number in range(len(members), size)):
                members.append(add_node(name))
                coordinator.admit(members[-1], name)
                sessions += [open_session(f"{name}-{number}", name) for number in range(SESSIONS)]
            if not rows:
                time_actions(open_session("here", "local"), sessions[0])
            (_, idle), (rate, busy) = load(coordinator, sessions, 0), load(coordinator, sessions, 2)
            memory, threads = (status(coordinator.daemon.pid, field) for field in ("VmRSS", "Threads"))
            rows.append(
                f"| {size} | {len(sessions)} | {idle:.1%} | {rate:.0f} | {busy:.1%} | {busy / rate * 1000:.2f} ms "
                f"| {memory / 1024:.0f} MB | {threads} |"
            )
        print("| Members | Sessions | CPU, idle | Actions a second | CPU | CPU an action | Memory | Threads |")
        print("| --- " * 8 + "|", *rows, sep="\n")
        time_silence(coordinator, members[0], "n0")
        print(f"load average {os.getloadavg()[0]:.1f}")


main()
