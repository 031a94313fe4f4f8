// The one script that runs in the page's own world, because the DevTools protocol does not report timers. It
// tells activity.js of each short one, and changes nothing about how they run.

{
  const LONGEST = 500;
  const { apply } = Reflect;
  const { dispatchEvent, CustomEvent, UIEvent } = window;
  const { toString } = Function.prototype;

  /** @param {string} detail */
  const tell = (detail) => apply(dispatchEvent, window, [new CustomEvent("offstage-timer", { detail })]);

  /**
   * @param {"setTimeout" | "setInterval" | "requestAnimationFrame" | "clearTimeout" | "clearInterval"} name
   * @param {(given: any[], result: unknown) => void} after
   */
  const follow = (name, after) => {
    const proxy = new Proxy(window[name], {
      apply(original, self, given) {
        const result = apply(original, self, given);
        after(given, result);
        return result;
      },
    });
    Reflect.set(window, name, proxy);
  };

  /**
   * The length of a callback's source and its delay are enough to know a timer again.
   * @param {string} id
   * @param {unknown} callback
   * @param {number} delay
   */
  const started = (id, callback, delay) => {
    if (delay > LONGEST) return;
    const size = typeof callback === "function" ? apply(toString, callback, []).length : 0;
    tell(`${id} ${delay} ${delay}/${size} ${window.event instanceof UIEvent ? "direct" : ""}`);
  };

  for (const name of /** @type {const} */ (["setTimeout", "setInterval"])) {
    follow(name, ([callback, delay], id) => started(`${id}`, callback, Number(delay) || 0));
  }
  for (const name of /** @type {const} */ (["clearTimeout", "clearInterval"])) {
    follow(name, ([id]) => typeof id === "number" && tell(`${id}`));
  }
  follow("requestAnimationFrame", ([callback], id) => started(`frame${id}`, callback, 0));
}
