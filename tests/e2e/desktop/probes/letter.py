"""A window with a text of two lines, which its title repeats. The argument is the toolkit."""

import importlib
import sys

TEXT = "Dear 😀 Zoë,\nthe old price holds."


def title_of(text):
    return "Letter " + text.replace("\n", "/")


def qt(version):
    widgets = importlib.import_module(f"PyQt{version}.QtWidgets")
    application = widgets.QApplication([])
    window = widgets.QWidget(windowTitle=title_of(TEXT))
    layout = widgets.QVBoxLayout(window)
    layout.addWidget(widgets.QPushButton("First"))
    text = widgets.QPlainTextEdit(TEXT)
    text.textChanged.connect(lambda: window.setWindowTitle(title_of(text.toPlainText())))
    layout.addWidget(text)
    window.show()
    application.exec()


def gtk(version):
    importlib.import_module("gi").require_version("Gtk", f"{version}.0")
    toolkit, glib = (importlib.import_module(f"gi.repository.{name}") for name in ("Gtk", "GLib"))
    toolkit.init(*([[]] if version == "3" else []))
    box = toolkit.Box(orientation=toolkit.Orientation.VERTICAL)
    window = toolkit.Window(title=title_of(TEXT), default_width=400, child=box)
    text = toolkit.TextView(height_request=100)
    text.get_buffer().set_text(TEXT)
    text.get_buffer().connect("changed", lambda buffer: window.set_title(title_of(buffer.props.text)))
    for part in toolkit.Button(label="First"), text:
        box.add(part) if version == "3" else box.append(part)
    window.show_all() if version == "3" else window.present()
    glib.MainLoop().run()


{"Qt": qt, "GTK": gtk}[sys.argv[1][:-2]](sys.argv[1][-1])
