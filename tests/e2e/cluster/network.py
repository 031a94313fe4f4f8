"""Hosts on a bridge, each in a network namespace of its own. It needs isolated.sh around it."""

import subprocess

BRIDGE = "10.77.0.1"


def ip(*words, prefix=()):
    subprocess.run([*prefix, "ip", *words], check=True)


def make_bridge():
    interfaces = subprocess.check_output(["ip", "-o", "link", "show", "up"], text=True)
    assert not interfaces, "run this through isolated.sh"
    ip("link", "add", "bridge0", "type", "bridge")
    ip("address", "add", f"{BRIDGE}/24", "dev", "bridge0")
    # A bridge takes the lowest address among its ports unless it is given one.
    ip("link", "set", "bridge0", "address", "02:00:00:00:00:01", "up")
    ip("link", "set", "lo", "up")


class Host:
    count = 1

    def __init__(self):
        Host.count += 1
        self.address, self.port = f"10.77.0.{Host.count}", f"port{Host.count}"
        holder = ["unshare", "--net", "sh", "-c", "echo; exec sleep infinity"]
        self.holder = subprocess.Popen(holder, stdout=subprocess.PIPE)
        with self.holder.stdout:
            self.holder.stdout.readline()
        self.prefix = ["nsenter", f"--net=/proc/{self.holder.pid}/ns/net"]
        ip("link", "add", self.port, "up", "type", "veth", "peer", "eth0", "netns", str(self.holder.pid))
        ip("address", "add", f"{self.address}/24", "dev", "eth0", prefix=self.prefix)
        for device in "lo", "eth0":
            ip("link", "set", device, "up", prefix=self.prefix)
        self.heal()

    def cut_off(self):
        """Its packets vanish, and nothing tells either side."""
        ip("link", "set", self.port, "nomaster")

    def heal(self):
        ip("link", "set", self.port, "master", "bridge0")

    def close(self):
        self.holder.kill()
        self.holder.wait()
