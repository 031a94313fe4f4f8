"""A Qt 5 or Qt 6 window that lists in its title what has been done to it."""

import importlib
import sys

widgets = importlib.import_module(f"PyQt{sys.argv[1]}.QtWidgets")
Qt = importlib.import_module(f"PyQt{sys.argv[1]}.QtCore").Qt
seen = {}


def note(event, value=""):
    seen[event] = value
    window.setWindowTitle("Probe " + "".join(f"{key}={text};" for key, text in seen.items()))


def add(widget, name=""):
    widget.setAccessibleName(name)
    layout.addWidget(widget)
    return widget


class Pad(widgets.QWidget):
    def __init__(self):
        super().__init__()
        self.setMinimumHeight(40)

    def mousePressEvent(self, event):  # noqa: N802
        self.start = event.pos()
        note("right" if event.button() == Qt.MouseButton.RightButton else "press")

    def mouseDoubleClickEvent(self, event):  # noqa: N802
        self.start = event.pos()
        note("double")

    def mouseMoveEvent(self, event):  # noqa: N802
        if self.hasMouseTracking():
            note("hover")
        elif event.pos().y() - self.start.y() > 20:
            note("drag")


application = widgets.QApplication([])
window = widgets.QMainWindow(windowTitle="Probe ", minimumWidth=400)
window.setCentralWidget(widgets.QWidget())
layout = widgets.QVBoxLayout(window.centralWidget())
menu = window.menuBar().addMenu("Actions")
menu.addAction("Mark").triggered.connect(lambda: note("mark"))
menu.addAction("Locked").setEnabled(False)
keyed = menu.addAction("Shortcut")
keyed.setShortcut("Ctrl+K")
keyed.triggered.connect(lambda: note("shortcut"))

add(widgets.QPushButton("Press")).clicked.connect(lambda: note("click", seen.get("click", 0) + 1))
add(widgets.QLineEdit(), "Field").textChanged.connect(lambda text: note("text", text))
add(widgets.QLineEdit("hunter2"), "Password").setEchoMode(widgets.QLineEdit.EchoMode.Password)
add(Pad(), "Pad")
add(widgets.QWidget(minimumHeight=40), "Goal")
add(Pad(), "Zone").setMouseTracking(True)

rows = widgets.QWidget()
column = widgets.QVBoxLayout(rows)
for number in range(40):
    row = widgets.QPushButton(f"Row {number}")
    row.clicked.connect(lambda _, row=row: note("row", row.text()))
    column.addWidget(row)
scroller = add(widgets.QScrollArea(maximumHeight=100))
scroller.setWidget(rows)
scroller.setWidgetResizable(True)
scroller.verticalScrollBar().valueChanged.connect(lambda: note("scroll"))

choice = add(widgets.QComboBox())
choice.addItems(["Red", "Green", "Blue"])
choice.currentTextChanged.connect(lambda text: note("choice", text))
add(widgets.QCheckBox("Agree")).toggled.connect(lambda on: note("agree", on))
window.show()
application.exec()
