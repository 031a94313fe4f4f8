"""What no X tool shows: `state` prints held input, locks, grabs and input shapes; `layout N` locks a layout."""

import ctypes
import sys
from ctypes import POINTER, byref, c_int, c_short, c_uint, c_ulong, c_void_p

CORE_KEYBOARD = 0x100
INPUT_SHAPE = 2
ASYNC = 1

xlib = ctypes.CDLL("libX11.so.6")
xext = ctypes.CDLL("libXext.so.6")
xlib.XOpenDisplay.restype = c_void_p
xext.XShapeGetRectangles.restype = POINTER(c_short * 4)
display = c_void_p(xlib.XOpenDisplay(None))
root = c_ulong(xlib.XDefaultRootWindow(display))

if sys.argv[1] == "layout":
    xlib.XkbLockGroup(display, CORE_KEYBOARD, int(sys.argv[2]))
    xlib.XSync(display, 0)
    sys.exit()

keys = ctypes.create_string_buffer(32)
xlib.XQueryKeymap(display, keys)
print("keys", keys.raw.hex())

mask = c_uint()
xlib.XQueryPointer(display, root, *(byref(c_ulong()) for _ in range(6)), byref(mask))
print("buttons, modifiers and layout", hex(mask.value))

none = c_ulong()
print("pointer grab", xlib.XGrabPointer(display, root, 0, 0, ASYNC, ASYNC, none, none, none))
print("keyboard grab", xlib.XGrabKeyboard(display, root, 0, ASYNC, ASYNC, none))

children, count = POINTER(c_ulong)(), c_uint()
xlib.XQueryTree(display, root, byref(c_ulong()), byref(c_ulong()), byref(children), byref(count))
for window in sorted(children[: count.value]):
    parts = c_int()
    shape = xext.XShapeGetRectangles(display, c_ulong(window), INPUT_SHAPE, byref(parts), byref(c_int()))
    rectangles = [list(part) for part in shape[: parts.value]]
    if rectangles and rectangles[0][2] > 300 or len(rectangles) > 1:
        print("shape", hex(window), rectangles)
