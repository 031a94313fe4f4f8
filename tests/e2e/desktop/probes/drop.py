"""Two GTK 3 buttons. What is dragged from the first and dropped on the second goes into the file that is named."""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, Gtk  # noqa: E402

parcel, basket = Gtk.Button(label="Parcel"), Gtk.Button(label="Basket")
parcel.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
parcel.drag_source_add_text_targets()
parcel.connect("drag-data-get", lambda _widget, _context, data, *_: data.set_text("pears", -1))
basket.drag_dest_set(Gtk.DestDefaults.ALL, [], Gdk.DragAction.COPY)
basket.drag_dest_add_text_targets()
basket.connect("drag-data-received", lambda _widget, _context, _x, _y, data, *_: Path(sys.argv[1]).write_text(data.get_text()))
box = Gtk.Box(homogeneous=True)
box.add(parcel)
box.add(basket)
window = Gtk.Window(child=box, default_width=400)
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
