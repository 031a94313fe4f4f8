"""A GTK 3 window with a large table, text or nest of frames, or very many windows. Its button counts presses."""

import json
import sys

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

KIND, SIZE = sys.argv[1], int(sys.argv[2])
state = {"presses": 0}


def table():
    store = Gtk.ListStore(str, str)
    for number in range(SIZE):
        store.append([f"Row {number}", "In stock"])
    view = Gtk.TreeView(model=store, fixed_height_mode=True)
    for index, title in enumerate(["Item", "State"]):
        column = Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=index)
        column.set_sizing(Gtk.TreeViewColumnSizing.FIXED)
        column.set_fixed_width(200)
        view.append_column(column)
    return view


def text():
    view = Gtk.TextView()
    view.get_buffer().set_text("".join(f"Row {number} of a long text.".ljust(49) + "\n" for number in range(SIZE // 50)))
    view.get_buffer().place_cursor(view.get_buffer().get_start_iter())
    return view


def tree():
    inner = Gtk.Label(label="Row 0", height_request=2000)
    for _ in range(SIZE):
        inner = Gtk.Frame(child=inner, shadow_type=Gtk.ShadowType.NONE)
    return inner


def windows():
    for number in range(SIZE - 1):
        Gtk.Window(title=f"Other {number}", child=Gtk.Label(label="Other")).show_all()
    return Gtk.Label(label="Row 0", height_request=2000)


def press(_button):
    state["presses"] += 1
    status.set_text(f"Pressed {state['presses']} times" + "!" * (state["presses"] % 2))


def answer(*_):
    sys.stdin.readline()
    print(json.dumps({**state, "field": field.get_text(), "scrolled": scroller.get_vadjustment().get_value()}), flush=True)
    return True


box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
button, status, field = Gtk.Button(label="Press"), Gtk.Label(label="Ready"), Gtk.Entry()
field.get_accessible().set_name("Field")
button.connect("clicked", press)
scroller = Gtk.ScrolledWindow(child={"table": table, "text": text, "tree": tree, "windows": windows}[KIND](), vexpand=True)
for widget in (button, status, field, scroller):
    box.add(widget)
Gtk.Window(title="Large", child=box, default_width=600, default_height=600).show_all()
GLib.io_add_watch(0, GLib.PRIORITY_DEFAULT, GLib.IO_IN, answer)
Gtk.main()
