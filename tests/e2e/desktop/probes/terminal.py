"""Runs in xterm, and lists in its title what has been done to it, by the terminal's own mouse reports."""

import os
import re
import tty

seen = {}
pressed_at = None
ALT = 8
PAD_ROWS = range(7, 10)
ZONE_ROWS = range(13, 17)


def note(event, value=""):
    seen[event] = value
    print("\033]0;Probe " + "".join(f"{key}={text};" for key, text in seen.items()) + "\a", end="", flush=True)


def mouse(button, row, down):
    global pressed_at
    if button == 0 and down:
        if row < 5:
            note("click", seen.get("click", 0) + 1)
        elif row == pressed_at and row in PAD_ROWS:
            note("double")
        pressed_at = row
    elif button == 32 and row > pressed_at + 1:
        note("drag")
    elif button == 35 and row in ZONE_ROWS:
        note("hover")
    elif button in (2, 65):
        note("right" if button == 2 else "scroll")


tty.setraw(0)
print("\033[?1003h\033[?1006h\033]0;Probe \a", end="", flush=True)
while data := os.read(0, 65536).decode():
    for report in re.finditer(r"\033\[<(\d+);\d+;(\d+)([Mm])|.", data, re.DOTALL):
        if report[1]:
            mouse(int(report[1]) & ~ALT, int(report[2]), report[3] == "M")
        elif report[0] == "\x0b":
            note("shortcut")
        else:
            note("text", "" if report[0] == "\x15" else seen.get("text", "") + report[0])
            print(report[0], end="", flush=True)
