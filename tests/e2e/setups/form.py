"""A GTK 3 window, titled as its log file is named, that writes there a line for all that is done to it."""

import sys
import time
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

LOG = Path(sys.argv[1])
STALL = Path(f"{LOG}.stall")
added = 0


def note(line):
    with LOG.open("a") as log:
        print(line, file=log)


def named(widget, name):
    widget.get_accessible().set_name(name)
    return widget


class Count(Gtk.Label):
    def do_get_accessible(self):
        if STALL.exists() and LOG.read_text().endswith("idle\n"):
            STALL.unlink()
            note("stall")
            time.sleep(3.5)
        return Gtk.Label.do_get_accessible(self)


def add(_button):
    global added
    added += 1
    count.set_text("Added an odd number" if added % 2 else "Added an even number")
    note("add")


def ask(_button):
    dialog = Gtk.Dialog(title="Question", transient_for=window, modal=True)
    dialog.add_button("Yes", 1)
    note(f"answer {dialog.run()}")
    dialog.destroy()


def button(label, act):
    made = Gtk.Button(label=label)
    made.connect("clicked", act)
    return made


def canvas(words):
    """It looks like a row of labels, and has none of them in its tree."""
    area = named(Gtk.DrawingArea(height_request=400 if words else 40), "Pad")
    area.add_events(Gdk.EventMask.BUTTON_PRESS_MASK)
    area.connect("button-press-event", lambda _, event: note(f"press {int(event.x) // 200}"))

    def draw(_area, context):
        for column, word in enumerate(words):
            Gtk.render_layout(area.get_style_context(), context, 200 * column + 40, 100, area.create_pango_layout(word))

    if words:
        area.connect("draw", draw)
    return area


GLib.set_prgname("form")
window = Gtk.Window(title=LOG.stem, default_width=400)
window.connect("destroy", Gtk.main_quit)
keys = Gtk.AccelGroup()
window.add_accel_group(keys)
mark = Gtk.MenuItem(label="Mark")
mark.add_accelerator("activate", keys, Gdk.KEY_k, Gdk.ModifierType.CONTROL_MASK, Gtk.AccelFlags.VISIBLE)
mark.connect("activate", lambda _: note("mark"))
actions = Gtk.MenuItem(label="Actions", submenu=Gtk.Menu())
actions.get_submenu().add(mark)
bar = Gtk.MenuBar()
bar.add(actions)
field = named(Gtk.Entry(), "Note")
field.connect("changed", lambda _: note(f"text {field.get_text()}"))
count = Count(label="Added nothing")
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for part in (bar, field, button("Add", add), button("Idle", lambda _: note("idle")), button("Ask", ask), count):
    box.add(part)
box.add(canvas(sys.argv[2:]))
window.add(box)
window.show_all()
note("ready")
Gtk.main()
