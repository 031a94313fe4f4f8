"""A GTK 3 or GTK 4 window that lists in its title what has been done to it."""

import sys

import gi

VERSION = sys.argv[1]
gi.require_version("Gtk", VERSION)
gi.require_version("Gdk", VERSION)
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

GTK4 = VERSION == "4.0"
seen = {}


def note(event, value=""):
    seen[event] = value
    window.set_title("Probe " + "".join(f"{key}={text};" for key, text in seen.items()))


def named(widget, name):
    if GTK4:
        widget.update_property([Gtk.AccessibleProperty.LABEL], [name])
    else:
        widget.get_accessible().set_name(name)
    return widget


def add(widget):
    box.append(widget) if GTK4 else box.add(widget)
    return widget


def attach(widget, kind, **properties):
    controller = kind(**properties) if GTK4 else kind(widget=widget, **properties)
    if GTK4:
        widget.add_controller(controller)
    controllers.append(controller)
    return controller


def pad(name):
    # GTK 4.18 names no widget that has no role.
    role = {"accessible_role": Gtk.AccessibleRole.GROUP} if GTK4 else {}
    area = named(Gtk.DrawingArea(height_request=40, **role), name)
    if not GTK4:
        area.add_events(Gdk.EventMask.ALL_EVENTS_MASK & ~Gdk.EventMask.POINTER_MOTION_HINT_MASK)
    return add(area)


def pressed(gesture, count, *_):
    note("right" if gesture.get_current_button() == 3 else "double" if count == 2 else "press")


def ask(_button):
    dialog = Gtk.Dialog(title="Question", transient_for=window, modal=True)
    dialog.get_content_area().add(named(Gtk.Entry(text="Ada"), "Name"))
    dialog.get_content_area().add(named(Gtk.Entry(text="hunter2", visibility=False), "Secret"))
    dialog.add_button("Send", 1)
    dialog.set_default_response(1)
    dialog.show_all()
    note("answer", dialog.run())
    dialog.destroy()


def count_click(_button):
    note("click", seen.get("click", 0) + 1)


def build(app):
    global window, box
    menu = Gio.Menu()
    for name, enabled in (("Mark", True), ("Shortcut", True), ("Copy", True), ("Locked", False)):
        action = Gio.SimpleAction(name=name.lower(), enabled=enabled)
        action.connect("activate", lambda action, _: note(action.get_name()))
        app.add_action(action)
        menu.append(name, "app." + name.lower())
    app.set_accels_for_action("app.shortcut", ["<Control>k"])
    bar = Gio.Menu()
    bar.append_submenu("Actions", menu)
    app.set_menubar(bar)

    window = Gtk.ApplicationWindow(application=app, title="Probe ", default_width=400, show_menubar=True)
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    add(Gtk.Button(label="Press")).connect("clicked", count_click)
    add(named(Gtk.Entry(), "Field")).connect("changed", lambda entry: note("text", entry.get_text()))
    add(named(Gtk.Entry(text="hunter2", visibility=False), "Password"))
    area = pad("Pad")
    attach(area, Gtk.GestureClick if GTK4 else Gtk.GestureMultiPress, button=0).connect("pressed", pressed)
    attach(area, Gtk.GestureDrag).connect("drag-end", lambda _, dx, dy: dy > 20 and note("drag"))
    pad("Goal")
    attach(pad("Zone"), Gtk.EventControllerMotion).connect("motion", lambda *_: note("hover"))

    rows = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
    for number in range(40):
        row = Gtk.Button(label=f"Row {number}")
        row.connect("clicked", lambda row: note("row", row.get_label()))
        rows.append(row) if GTK4 else rows.add(row)
    scroller = add(Gtk.ScrolledWindow(child=rows, height_request=100))
    scroller.get_vadjustment().connect("value-changed", lambda _: note("scroll"))

    choice = add(Gtk.ComboBoxText())
    for colour in ("Red", "Green", "Blue"):
        choice.append_text(colour)
    choice.set_active(0)
    choice.connect("changed", lambda _: note("choice", choice.get_active_text()))
    add(Gtk.CheckButton(label="Agree")).connect("toggled", lambda check: note("agree", check.get_active()))
    if GTK4:
        window.set_child(box)
        window.present()
    else:
        add(Gtk.Button(label="Ask")).connect("clicked", ask)
        window.add(box)
        window.show_all()


controllers = []
GLib.set_prgname("probe")
application = Gtk.Application(flags=Gio.ApplicationFlags.NON_UNIQUE)
application.connect("activate", build)
application.run([])
