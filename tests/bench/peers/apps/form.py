"""A form in GTK 3 or Qt 6. It answers each line on its input with its state, after clearing it for `clear`."""

import json
import sys

FIELDS = ["Name", "Street", "City", "Country", "Company", "Team", "Room"]
TITLE = f"Form {sys.argv[2]}"
LEFT = 500 * int(sys.argv[2])
state = {}


def press():
    state["presses"] = state.get("presses", 0) + 1
    return f"Pressed {state['presses']} times"


def save(values, agreed):
    state["saved"] = {"values": values, "agreed": agreed}
    return f"Saved {values[0]}"


def answer(clear, notes):
    if sys.stdin.readline().strip() == "clear":
        clear()
        state.clear()
    print(json.dumps({**state, "notes": notes()}), flush=True)
    return True


def gtk():
    import gi

    gi.require_version("Gtk", "3.0")
    from gi.repository import GLib, Gtk

    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)

    def add(widget, name=None):
        if name:
            widget.get_accessible().set_name(name)
        box.add(widget)
        return widget

    def count_key(*_):
        state["keys"] = state.get("keys", 0) + 1

    def clear():
        for entry in [*entries, notes]:
            entry.set_text("")
        agree.set_active(False)
        notes.grab_focus()

    entries = [add(Gtk.Entry(), name) for name in FIELDS]
    notes = add(Gtk.Entry(), "Notes")
    notes.connect("key-press-event", count_key)
    agree = add(Gtk.CheckButton(label="Agree"))
    add(Gtk.Button(label="Press")).connect("clicked", lambda _: status.set_text(press()))
    add(Gtk.Button(label="Save")).connect(
        "clicked", lambda _: status.set_text(save([entry.get_text() for entry in entries], agree.get_active()))
    )
    status = add(Gtk.Label(label="Ready"))
    window = Gtk.Window(title=TITLE, child=box, default_width=400)
    window.move(LEFT, 0)
    window.show_all()
    GLib.io_add_watch(0, GLib.PRIORITY_DEFAULT, GLib.IO_IN, lambda *_: answer(clear, notes.get_text))
    Gtk.main()


def qt():
    from PyQt6 import QtCore, QtWidgets

    application = QtWidgets.QApplication([])
    window = QtWidgets.QWidget(windowTitle=TITLE, minimumWidth=400)
    layout = QtWidgets.QVBoxLayout(window)

    def add(widget):
        layout.addWidget(widget)
        return widget

    for name in FIELDS:
        add(QtWidgets.QLineEdit(accessibleName=name))
    add(QtWidgets.QCheckBox("Agree"))
    add(QtWidgets.QPushButton("Press")).clicked.connect(lambda: status.setText(press()))
    status = add(QtWidgets.QLabel("Ready"))
    listener = QtCore.QSocketNotifier(0, QtCore.QSocketNotifier.Type.Read)
    listener.activated.connect(lambda: answer(str, str))
    window.move(LEFT, 0)
    window.show()
    application.exec()


{"gtk": gtk, "qt": qt}[sys.argv[1]]()
