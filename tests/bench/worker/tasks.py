"""Ten short tasks. Each is judged by what the site received or the application wrote, or by a fact that the
model can only have read there."""

import re
from dataclasses import dataclass
from typing import Callable

PAGES = {
    "/hours": "<h1>Library</h1><p>Open on Saturday until 17:45.</p>",
    "/light": "<h1>Lamp</h1><form method=post><button name=do value=on>Turn on</button></form>",
    "/search": "<form method=post><label>Search <input name=q></label><button>Go</button></form>",
    "/contact": "<form method=post><label>Name <input name=name></label><label>City <input name=city></label>"
    "<button>Save</button></form>",
    "/size": "<form method=post><label>Size <select name=size><option>Small<option>Large</select></label>"
    "<button>Order</button></form>",
    "/people": "<form method=post><table>"
    + "".join(f"<tr><td>{n}<td><button name=delete value={n}>Delete</button>" for n in ("Ann", "Bob", "Cy"))
    + "</table></form>",
}

FILES = {"door.txt": "The door code is 7391.\n", "list.txt": "", "status.txt": "draft"}


@dataclass
class Outcome:
    answer: str
    posts: list[str]
    read: Callable[[str], str]


def posted(body):
    return lambda outcome: outcome.posts == [body]


def holds(file, text):
    return lambda outcome: outcome.read(file).strip() == text


def calculator_shows(number):
    # The calculator stores its display when it closes.
    conf = ".config/galculator/galculator.conf"
    return lambda outcome: bool(re.search(f'valuex="{number}"', outcome.read(conf)))


TASKS = [
    (
        "read a page",
        "Until when is the library at {site}/hours open on Saturday?",
        lambda o: "17:45" in o.answer,
    ),
    ("click a button", "Open {site}/light and click Turn on.", posted("do=on")),
    ("search", "Open {site}/search and search for otters.", posted("q=otters")),
    (
        "fill a form",
        "Open {site}/contact, enter the name Ada and the city Leeds, and save.",
        posted("name=Ada&city=Leeds"),
    ),
    ("choose an option", "Open {site}/size, choose the size Large, and order.", posted("size=Large")),
    ("act on one row", "Open {site}/people and delete Bob.", posted("delete=Bob")),
    (
        "read a file",
        "Open door.txt in the application Mousepad. What is the door code?",
        lambda o: "7391" in o.answer,
    ),
    (
        "write a file",
        "Open list.txt in the application Mousepad, write Milk in it, and save with ctrl+s.",
        holds("list.txt", "Milk"),
    ),
    (
        "replace text",
        "Open status.txt in the application Mousepad, replace its text with final, and save.",
        holds("status.txt", "final"),
    ),
    ("calculate", "Work out 123+456 in the application galculator.", calculator_shows(579)),
]
