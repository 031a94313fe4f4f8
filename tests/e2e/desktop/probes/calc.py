"""Starts LibreOffice Calc, and lists in its title what has been done to the sheet, as UNO tells it."""

import os
import subprocess
import time

import uno
import unohelper
from com.sun.star.awt import Point, Size, XEnhancedMouseClickHandler, XMouseListener
from com.sun.star.connection import NoConnectException

seen = {}


class Mouse(unohelper.Base, XEnhancedMouseClickHandler):
    def mousePressed(self, event):  # noqa: N802
        if event.ClickCount == 2 or event.Buttons == 2:
            seen["double" if event.ClickCount == 2 else "right"] = ""
            return False
        return True

    def mouseReleased(self, _event):  # noqa: N802
        return True


class Hover(unohelper.Base, XMouseListener):
    def mouseEntered(self, _event):  # noqa: N802
        seen["hover"] = ""

    def mouseExited(self, _event):  # noqa: N802
        pass


def connect():
    pipe = f"pipe,name=probe{os.getpid()};urp;"
    subprocess.Popen(["soffice", "--nologo", "--norestore", "--nodefault", "--accept=" + pipe])
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    while True:
        try:
            return resolver.resolve(f"uno:{pipe}StarOffice.ServiceManager")
        except NoConnectException:
            time.sleep(0.1)


desktop = connect().createInstance("com.sun.star.frame.Desktop")
document = desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, ())
view = document.CurrentController
sheet = view.ActiveSheet
view.addEnhancedMouseClickHandler(Mouse())

shape = document.createInstance("com.sun.star.drawing.ControlShape")
shape.Position, shape.Size = Point(9000, 0), Size(3000, 1500)
shape.Control = document.createInstance("com.sun.star.form.component.CommandButton")
shape.Control.Label = "Zone"
sheet.DrawPage.add(shape)
view.setFormDesignMode(False)
view.getControl(shape.Control).addMouseListener(Hover())

shown = None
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
