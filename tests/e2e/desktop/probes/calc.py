"""Starts LibreOffice Calc, and lists in its title what has been done to the sheet, as UNO tells it."""

import os
import subprocess
import time

import uno
from com.sun.star.awt import Point, Size
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.document.MacroExecMode import ALWAYS_EXECUTE_NO_WARN

# The listeners run inside LibreOffice. It would call one in this process while it holds its global lock, which
# the thread that sends the call may itself be waiting for.
LISTENERS = """
Sub Listen(view, zone)
  view.addEnhancedMouseClickHandler(CreateUnoListener("Sheet_", "com.sun.star.awt.XEnhancedMouseClickHandler"))
  zone.addMouseListener(CreateUnoListener("Zone_", "com.sun.star.awt.XMouseListener"))
End Sub
Sub Note(what)
  ThisComponent.DocumentProperties.Subject = ThisComponent.DocumentProperties.Subject & " " & what
End Sub
Function Sheet_mousePressed(press) As Boolean
  If press.ClickCount = 2 Then Note("double")
  If press.Buttons = 2 Then Note("right")
  Sheet_mousePressed = press.ClickCount <> 2 And press.Buttons <> 2
End Function
Function Sheet_mouseReleased(release) As Boolean
  Sheet_mouseReleased = True
End Function
Sub Zone_mouseEntered(motion)
  Note("hover")
End Sub
Sub Zone_mouseExited(motion)
End Sub
"""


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
macros = PropertyValue(Name="MacroExecutionMode", Value=ALWAYS_EXECUTE_NO_WARN)
document = desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, (macros,))
view = document.CurrentController
sheet = view.ActiveSheet

shape = document.createInstance("com.sun.star.drawing.ControlShape")
shape.Position, shape.Size = Point(9000, 0), Size(3000, 1500)
shape.Control = document.createInstance("com.sun.star.form.component.CommandButton")
shape.Control.Label = "Zone"
sheet.DrawPage.add(shape)
view.setFormDesignMode(False)
document.BasicLibraries.createLibrary("Probe").insertByName("Mouse", LISTENERS)
listen = document.ScriptProvider.getScript("vnd.sun.star.script:Probe.Mouse.Listen?language=Basic&location=document")
listen.invoke((view, view.getControl(shape.Control)), (), ())

seen, shown = {}, None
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
    seen.update(dict.fromkeys(document.DocumentProperties.Subject.split(), ""))
    if seen != shown:
        shown = dict(seen)
        view.Frame.setTitle("Probe " + "".join(f"{key}={value};" for key, value in shown.items()))
    time.sleep(0.05)
