"""Rewrites the generated part of docs/desktop.md from the matrix's record. usage: tables.py RECORD PAGE"""

import json
import re
import sys
from itertools import groupby
from pathlib import Path

ROUTES = {"accessibility": "A", "addressed_events": "E", "borrowed_pointer": "P", "lent_focus": "F"}


def table(head, rows):
    return "".join("| " + " | ".join(map(str, row)) + " |\n" for row in [head, ["---"] * len(head), *rows])


def mark(cell):
    if cell["delivered"]:
        return ROUTES[cell["route"]]
    return "refused" if cell["outcome"] == "error" else "missed"


def summary(manager, follows_mouse, cells):
    return [
        manager,
        "follows the mouse" if follows_mouse else "on click",
        f"{sum(cell['delivered'] for cell in cells)} of {len(cells)}",
        sum(mark(cell) == "refused" for cell in cells),
        sum(cell["outcome"] == "changed" and not cell["delivered"] for cell in cells),
        sum(not cell["undisturbed"] for cell in cells),
    ]


record = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
covered = [cell for cell in record if not cell["control"]]
runs = {key: list(cells) for key, cells in groupby(covered, lambda cell: (cell["manager"], cell["follows_mouse"]))}
first = runs["openbox", False]
actions = list(dict.fromkeys(cell["action"] for cell in first))
by_toolkit = [[name, *map(mark, cells)] for name, cells in groupby(first, lambda cell: cell["toolkit"])]
unconfirmed = [f"{cell['toolkit']} {cell['action']}" for cell in record if cell["control"] and not cell["delivered"]]

generated = "\n".join(
    [
        table(["", *actions], by_toolkit),
        table(
            ["Window manager", "Focus", "Delivered", "Refused", "False `changed`", "Disturbed"],
            [summary(*key, cells) for key, cells in runs.items()],
        ),
        f"Counted, though they failed with the real pointer too: {', '.join(unconfirmed)}.\n" if unconfirmed else "",
    ]
)
page = Path(sys.argv[2])
page.write_text(re.sub(r"(?s)(?<=<!-- matrix -->\n).*(?=<!-- /matrix -->)", lambda _: generated, page.read_text()))
