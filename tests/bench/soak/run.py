"""The soak. It fails on a hang, a false `changed`, input to a wrong window, a leak, or too few actions."""

import argparse
import collections
import contextlib
import os
import random
import signal
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

from agent import Agent
from machine import FORM, HANG_SECONDS, Link, Machine, about, descendants, until

ACTIONS_A_MINUTE = 20_000 / 30
ROUNDS = 15
FREEZE_SECONDS = 6
# How far a measure may rise from the second third of the run to the last. The first third fills caches.
ALLOWED_RISE = {"memory (MB)": 8, "threads": 2, "descriptors": 6, "processes": 3, "X resources": 20}


def work(agent, end):
    """Ends with a window open, so that every round is measured in the same state."""
    try:
        while time.monotonic() < end or agent.window is None:
            if time.monotonic() > end + HANG_SECONDS:
                raise TimeoutError
            if agent.window or agent.open():
                agent.act()
    except TimeoutError:
        agent.faults.append(f"hang: {agent.name} had no answer or no window for {HANG_SECONDS} s")
    except Exception as error:
        agent.faults.append(f"{agent.name} broke off: {error!r}")


def victim_of(machine, agent, part):
    """A process that this run started: the session's application or browser, or its private X server."""
    pid = int((agent.window or "0/").split("/")[0])
    ours = descendants(os.getpid())
    if part == "display":
        authority = [one[11:] for one in about(pid, "environ").split("\0") if one.startswith("XAUTHORITY=")]
        servers = [one for one in descendants(machine.daemon.pid) if about(one, "comm") == "Xvfb\n"]
        pid = next((one for one in servers if authority and authority[0] in about(one, "cmdline")), 0)
    return pid if pid in ours else None


def disturb(machine, agents, chance, end, done):
    link = Link(machine)
    while time.monotonic() + 2 * FREEZE_SECONDS + 4 < end:
        time.sleep(chance.uniform(1, 6))
        agent, harm = chance.choice(agents), chance.choice(["stop", "kill", "freeze"])
        part = chance.choice(["application", "display"]) if agent.surface == "private" else "application"
        if harm == "stop":
            link.ask(op="stop", session=agent.name)
        elif pid := victim_of(machine, agent, part):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL if harm == "kill" else signal.SIGSTOP)
                if harm == "freeze":
                    time.sleep(chance.uniform(1, FREEZE_SECONDS))
                    os.kill(pid, signal.SIGCONT)
        else:
            continue
        done[harm] += 1
    link.socket.close()


def leaks(samples):
    third = len(samples) // 3
    for name, allowed in ALLOWED_RISE.items():
        before, after = (statistics.median(one[name] for one in samples[at * third :][:third]) for at in (1, 2))
        if after > before + allowed:
            yield f"leak: {name} rose from {before} to {after}"


def soak(machine, minutes, seed):
    persons_log = machine.home / "person.log"
    machine.launch([*FORM, persons_log])
    until(persons_log.exists)
    agents = [Agent(machine, kind + number, seed) for kind in ("desktop", "private", "browser") for number in "12"]
    chance, harms, samples = random.Random(seed), collections.Counter(), []
    while len(samples) < ROUNDS and not any(agent.faults for agent in agents):
        end = time.monotonic() + 60 * minutes / ROUNDS
        threads = [threading.Thread(target=work, args=(agent, end)) for agent in agents]
        for thread in threads:
            thread.start()
        disturb(machine, agents, chance, end, harms)
        for thread in threads:
            thread.join()
        samples.append(machine.measure())
        counts = sum((agent.counts for agent in agents), collections.Counter())
        actions = counts["changed"] + counts["unchanged"]
        print(f"{actions} actions, {samples[-1]}", flush=True)

    print(f"results: {dict(counts)}\nharms: {dict(harms)}\nslowest call: {max(one.slowest for one in agents):.1f} s")
    faults = [fault for agent in agents for fault in agent.faults]
    if persons_log.read_text() != "ready\n":
        faults.append(f"input to a wrong window: the person's got {persons_log.read_text()!r}")
    if len(samples) == ROUNDS:
        faults += leaks(samples)
    if actions < ACTIONS_A_MINUTE * minutes:
        faults.append(f"too few actions: {actions}")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("offstage")
    parser.add_argument("--minutes", type=float, default=30, help="under 5, rounds are too short for any harm")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="offstage-soak-", dir="/tmp", ignore_cleanup_errors=True) as home:
        with contextlib.closing(Machine(options.offstage, Path(home))) as machine:
            faults = soak(machine, options.minutes, options.seed)
    print("\n".join(faults) or "No hang, false change, stray input or leak.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
