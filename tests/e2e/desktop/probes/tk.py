"""A Tk window that lists in its title what has been done to it. Its rows are 40 pixels high."""

import tkinter

seen = {}


def note(event, value=""):
    seen[event] = value
    window.title("Probe " + "".join(f"{key}={text};" for key, text in seen.items()))


def add(widget, row):
    widget.place(x=0, y=40 * row, width=400, height=40)
    return widget


window = tkinter.Tk()
window.title("Probe ")
window.geometry("400x280")
add(tkinter.Button(text="Press", command=lambda: note("click", seen.get("click", 0) + 1)), 0)
text = tkinter.StringVar()
text.trace_add("write", lambda *_: note("text", text.get()))
add(tkinter.Entry(textvariable=text), 1)
pad = add(tkinter.Canvas(), 2)
pad.bind("<Double-1>", lambda _: note("double"))
pad.bind("<3>", lambda _: note("right"))
pad.bind("<B1-Motion>", lambda event: event.y > 40 and note("drag"))
add(tkinter.Canvas(), 4).bind("<Motion>", lambda _: note("hover"))
rows = add(tkinter.Listbox(yscrollcommand=lambda first, _: float(first) > 0 and note("scroll")), 5)
rows.insert("end", *range(40))
window["menu"] = bar = tkinter.Menu()
opener = add(tkinter.Menubutton(text="More"), 6)
opener["menu"] = tkinter.Menu(opener)
menu = tkinter.Menu(bar, tearoff=False)
menu.add_command(label="Mark", command=lambda: note("mark"))
bar.add_cascade(label="Actions", menu=menu)
window.bind("<Control-k>", lambda _: note("shortcut"))
window.mainloop()
