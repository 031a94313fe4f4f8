"""Builds the Debian packages, and uses what they hold with the checkout and the build out of sight."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("OFFSTAGE_PROGRAM", ROOT / "build/offstage")).parent


class Package(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        cls.usr = cls.folder / "root/usr"
        cls.env = {"PATH": f"{cls.usr}/bin:{os.environ['PATH']}", "HOME": str(cls.folder), "LANG": "C.UTF-8"}
        cls.env |= {"OFFSTAGE_HOME": str(cls.folder / "offstage"), "XDG_DATA_DIRS": f"{cls.usr}/share:/usr/share"}
        cls.must("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "packages")
        cls.packages = {file.name.split("_")[0]: file for file in cls.folder.glob("packages/*.deb")}
        for name in "offstage", "offstage-bar":
            cls.must("dpkg-deb", "--extract", cls.packages[name], "root")
        cls.must("ip", "link", "set", "lo", "up")
        # This is a mount namespace of the test's own.
        for hidden in BUILD, ROOT:
            cls.must("mount", "-t", "tmpfs", "none", hidden)

    @classmethod
    def must(cls, *command, **options):
        done = subprocess.run(command, env=cls.env, cwd=cls.folder, capture_output=True, text=True, timeout=600, **options)
        assert done.returncode == 0, done
        return done.stdout

    def test_only_the_bar_needs_qt_and_apt_can_meet_every_need(self):
        needs = {name: self.must("dpkg-deb", "--field", file, "Depends") for name, file in self.packages.items()}
        self.assertEqual({name for name in needs if "qt6" in needs[name]}, {"offstage-bar"})
        for needed in "libcaf-core", "xvfb", "chromium":
            self.assertIn(needed, needs["offstage"])
        self.assertIn("Inst offstage-dev", self.must("apt-get", "install", "--simulate", "--reinstall", *self.packages.values()))

    def test_the_demo_runs_from_any_folder(self):
        self.assertEqual(list(ROOT.iterdir()), [])
        self.assertEqual(self.must("offstage", "demo").count("\nok "), 3)

    def test_the_manual_page_has_commands_tools_and_settings_and_no_warning(self):
        page = self.usr / "share/man/man1/offstage.1"
        done = subprocess.run(["man", "--warnings", "--local-file", page], env=self.env, capture_output=True, text=True)
        self.assertEqual(done.stderr, "")
        for part in "cluster invite NAME", "--each ROWS.csv", "read_screen_ax", "policy.preset balanced":
            self.assertIn(part, done.stdout)

    def test_the_unit_and_the_desktop_entry_are_valid_and_no_agent_can_open_the_console(self):
        self.assertEqual(self.must("desktop-file-validate", self.usr / "share/applications/offstage.desktop"), "")
        self.must("mount", "--bind", self.usr, "/usr/local")
        self.addCleanup(self.must, "umount", "/usr/local")
        unit = self.usr / "lib/systemd/user/offstage.service"
        self.must("env", f"XDG_RUNTIME_DIR={self.folder}", "systemd-analyze", "--user", "verify", unit)
        self.addCleanup(self.must, "offstage", "shutdown")
        opening = subprocess.run(["offstage", "call", "open_app", '{"app": "Offstage"}', "--json"], env=self.env, capture_output=True)
        self.assertEqual(json.loads(opening.stdout)["code"], "blocked", opening)

    def test_each_shell_completes_commands_options_and_values(self):
        def bash(line):
            script = f"""source {self.usr}/share/bash-completion/completions/offstage
                read -ra COMP_WORDS <<<"$1"; COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _offstage; echo "${{COMPREPLY[@]}}" """
            return self.must("bash", "-c", script, "bash", line)

        def zsh(line):
            # compadd works only inside the line editor.
            script = f"""compadd() {{ echo ${{(P)2}}; }}; words=(${{=1}}); CURRENT=$#words
                fpath=({self.usr}/share/zsh/vendor-completions); autoload _offstage; _offstage"""
            return self.must("zsh", "-fc", script, "zsh", line)

        def fish(line):
            return self.must("fish", "-c", "complete --do-complete $argv[1]", line)

        for shell in bash, zsh, fish:
            for line, expected in [
                ("offstage re", ["reject", "release", "replay"]),
                ("offstage cluster in", ["init", "invite"]),
                ("offstage replay add.json --e", ["--each"]),
                ("offstage do --preset c", ["cautious"]),
                ("offstage call --session x open_", ["open_app", "open_urls"]),
                ("offstage config set policy.p", ["policy.preset"]),
                ("offstage autopilot s1 o", ["off", "on"]),
            ]:
                with self.subTest(shell=shell.__name__, line=line):
                    self.assertEqual(sorted(shell(line).split()), expected)


if __name__ == "__main__":
    unittest.main(verbosity=2)
