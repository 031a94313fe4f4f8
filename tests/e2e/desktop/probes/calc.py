"""Starts LibreOffice Calc, and lists in its title what has been done to the sheet, as UNO tells it."""

import contextlib
import os
import subprocess
import sys
import threading
import time

import uno
import unohelper
from com.sun.star.awt import Point, Size, XEnhancedMouseClickHandler, XMouseListener
from com.sun.star.connection import NoConnectException
from com.sun.star.uno import RuntimeException


class Mouse(unohelper.Base, XEnhancedMouseClickHandler):
    def mousePressed(self, event):  # noqa: N802
        if event.ClickCount == 2 or event.Buttons == 2:
            print("double" if event.ClickCount == 2 else "right", flush=True)
            return False
        return True

    def mouseReleased(self, _event):  # noqa: N802
        return True


class Hover(unohelper.Base, XMouseListener):
    def mouseEntered(self, _event):  # noqa: N802
        print("hover", flush=True)

    def mouseExited(self, _event):  # noqa: N802
        pass


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    while True:
        try:
            return resolver.resolve(f"uno:{pipe}StarOffice.ServiceManager").createInstance("com.sun.star.frame.Desktop")
        except NoConnectException:
            time.sleep(0.1)


def listen(pipe):
    """LibreOffice calls a listener while it holds its global lock. On a connection that is also being polled, the
    thread that sends that call may be waiting for the lock, so the listeners have a process of their own."""
    view = connect(pipe).Components.createEnumeration().nextElement().CurrentController
    view.addEnhancedMouseClickHandler(Mouse())
    view.getControl(view.ActiveSheet.DrawPage[0].Control).addMouseListener(Hover())
    print("ready", flush=True)
    sys.stdin.read()


def note_all(events):
    for event in events:
        seen[event.strip()] = ""


if len(sys.argv) > 1:
    sys.exit(listen(sys.argv[1]))

pipe = f"pipe,name=probe{os.getpid()};urp;"
subprocess.Popen(["soffice", "--nologo", "--norestore", "--nodefault", "--accept=" + pipe])
document = None
while document is None:
    # With a new profile LibreOffice starts twice, and the first may already have taken the connection.
    with contextlib.suppress(RuntimeException):
        document = connect(pipe).loadComponentFromURL("private:factory/scalc", "_blank", 0, ())
view = document.CurrentController
sheet = view.ActiveSheet

shape = document.createInstance("com.sun.star.drawing.ControlShape")
shape.Position, shape.Size = Point(9000, 0), Size(3000, 1500)
shape.Control = document.createInstance("com.sun.star.form.component.CommandButton")
shape.Control.Label = "Zone"
sheet.DrawPage.add(shape)
view.setFormDesignMode(False)
listener = subprocess.Popen([sys.executable, __file__, pipe], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
listener.stdout.readline()

seen, shown = {}, None
threading.Thread(target=note_all, args=[listener.stdout], daemon=True).start()
while True:
    selected = getattr(view.Selection, "AbsoluteName", "").replace("$", "").split(".")[-1]
    text = sheet.getCellRangeByName("A2").String
    facts = {
        "click": selected == "B1" and 1,
        "drag": selected == "C3:C6" and "",
        "scroll": view.FirstVisibleRow > 0 and "",
        "text": text or False,
        "shortcut": sheet.getCellRangeByName("A3").CharWeight > 100 and "",
        "mark": view.IsValueHighlightingEnabled and "",
    }
    seen.update({event: value for event, value in facts.items() if value is not False})
    if seen != shown:
        shown = dict(seen)
        view.Frame.setTitle("Probe " + "".join(f"{key}={value};" for key, value in shown.items()))
    time.sleep(0.05)
