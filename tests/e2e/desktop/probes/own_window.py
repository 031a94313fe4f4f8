"""The person's window, which fills the screen. It appends what is typed to `typed`, and a dot to `presses` for a click."""

import tkinter


def append(name, text):
    with open(name, "a") as file:
        file.write(text)


window = tkinter.Tk()
window.title("Own window")
window.geometry("1280x900+0+0")
window.bind("<Key>", lambda event: append("typed", event.char))
window.bind("<Button>", lambda _: append("presses", "."))
window.mainloop()
