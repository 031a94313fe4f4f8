"""A person at the keyboard and mouse of Xorg's inputtest driver, whose events take real hardware's path.

usage: person.py FOLDER CHARACTERS. They type that many characters in runs, and between runs move the mouse and
click, all with a person's pauses. They go on clicking until FOLDER/stop exists, and then write what they did to
FOLDER/done as JSON.
"""

import json
import random
import socket
import struct
import sys
import time
from pathlib import Path

CLIENT_VERSION, MOTION, BUTTON, KEY = 0, 2, 4, 5
SHIFT = 50
KEY_CODES = {
    **{letter: 24 + place for place, letter in enumerate("qwertyuiop")},
    **{letter: 38 + place for place, letter in enumerate("asdfghjkl")},
    **{letter: 52 + place for place, letter in enumerate("zxcvbnm")},
    " ": 65,
}

folder, characters = Path(sys.argv[1]), int(sys.argv[2])
chance = random.Random(1)


def send(device, kind, body):
    device.sendall(struct.pack("II", 8 + len(body), kind) + body)


def connect(name):
    device = socket.socket(socket.AF_UNIX)
    device.connect(str(folder / name))
    send(device, CLIENT_VERSION, struct.pack("HH", 1, 1))
    device.recv(64)
    return device


def valuators(*values):
    numbers = [*values, *[0] * (128 - len(values))]
    return struct.pack("=I8s4x128d", 0, bytes([(1 << len(values)) - 1]), *numbers)


def pause(least, most):
    time.sleep(chance.uniform(least, most))


def key(code, down):
    send(keyboard, KEY, struct.pack("iI", code, down))


def type_character(character):
    if character.isupper():
        key(SHIFT, True)
        pause(0.03, 0.06)
    key(KEY_CODES[character.lower()], True)
    pause(0.03, 0.06)
    key(KEY_CODES[character.lower()], False)
    if character.isupper():
        key(SHIFT, False)
    pause(0.02, 0.1)


def move(sign):
    for _ in range(20):
        send(mouse, MOTION, struct.pack("I4x", False) + valuators(2 * sign, sign))
        time.sleep(0.008)


def click():
    for down in (True, False):
        send(mouse, BUTTON, struct.pack("iiI4x", False, 1, down) + valuators())
        pause(0.05, 0.1)


keyboard, mouse = connect("keyboard"), connect("mouse")
typed, presses = "", 0
while len(typed) < characters or not (folder / "stop").exists():
    for _ in range(min(chance.randint(10, 50), characters - len(typed))):
        typed += chance.choice([*KEY_CODES, "A", "T"])
        type_character(typed[-1])
    move(-1 if presses % 2 == 0 else 1)
    # Most clicks follow the movement at once. One in four comes after a long rest, when the pointer may be borrowed.
    pause(*((0.7, 1.5) if chance.random() < 0.25 else (0.05, 0.3)))
    click()
    presses += 1
    pause(0.1, 1.2)
(folder / "done").write_text(json.dumps({"typed": typed, "presses": presses}))
