"""A GTK 3 table of 50,000 rows, whose title names the selected one."""

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

rows = Gtk.ListStore(str, str)
for number in range(50_000):
    rows.append([f"Name {number}", f"Value {number}"])
table = Gtk.TreeView(model=rows)
for column, title in enumerate(["Name", "Value"]):
    table.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=column))
window = Gtk.Window(title="List", default_width=300, default_height=150, child=Gtk.ScrolledWindow(child=table))
table.get_selection().connect("changed", lambda chosen: window.set_title("List " + rows[chosen.get_selected()[1]][0]))
window.show_all()
Gtk.main()
