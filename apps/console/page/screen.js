import { h, setText } from "./dom.js";
import { connected, on, send } from "./link.js";
import { hasEnded, isLive, sessions } from "./sessions.js";

/** @typedef {[number, number, number, number]} Box */
/** @typedef {{ session: string, area: Box, notice: string, jpeg: string }} Frame */

const accent = "#6757e6";
const arrow = new Path2D("M0 0v17l4.6-4.2 3 6.8 3-1.3-3-6.6H13.5z");

/** @param {string} base64 */
export function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return createImageBitmap(new Blob([bytes]));
}

/** A session's live view. It asks for frames only while it can be seen. */
export class LiveScreen {
  canvas = h("canvas", { role: "img", "aria-label": "Live view", width: "0", height: "0" });
  #notice = h("p", { class: "notice" });
  element = h("div", { class: "screen" }, this.canvas, this.#notice);
  /** @type {Box} */
  #area = [0, 0, 1, 1];
  /** @type {Box | null} */
  #marked = null;
  /** @type {ImageBitmap | null} */
  #image = null;
  /** @type {Frame | null} */
  #newest = null;
  #decoding = false;
  #frameNotice = "";
  #request = 0;
  #id;

  /**
   * @param {string} id
   * @param {number} size The longest side of a frame.
   * @param {AbortSignal} signal Ends it.
   */
  constructor(id, size, signal) {
    this.#id = id;
    const update = () => {
      const seen = !signal.aborted && (!document.hidden || document.pictureInPictureElement);
      if (connected && seen && isLive(sessions.get(id))) {
        this.#request ||= send("watch", { session: id, size });
      } else if (this.#request) {
        send("cancel", { request: this.#request });
        this.#request = 0;
      }
      this.paint();
    };
    on("sessions", update, signal);
    on("lost", () => (this.#request = 0), signal);
    on("frame", (frame) => frame.session === id && this.#take(frame), signal);
    document.addEventListener("visibilitychange", update, { signal });
    signal.addEventListener("abort", update);
    update();
  }

  /** Where in the window a pointer event lies.
   * @param {MouseEvent} event */
  pointOf({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const [left, top, width, height] = this.#area;
    const shown = this.#shownScale() * (this.canvas.width / width);
    return {
      x: Math.round(left + width / 2 + (clientX - box.left - box.width / 2) / shown),
      y: Math.round(top + height / 2 + (clientY - box.top - box.height / 2) / shown),
    };
  }

  /** Outlines a part of the window.
   * @param {Box | null} box */
  mark(box) {
    this.#marked = box;
    this.paint();
  }

  paint() {
    const session = sessions.get(this.#id);
    const idle = !session || hasEnded(session) ? "The session has ended" : "No window yet";
    setText(this.#notice, this.#frameNotice || (this.#image ? "" : idle));
    this.canvas.hidden = !this.#image;
    const pen = this.canvas.getContext("2d");
    if (!this.#image || !pen) return;
    if (this.canvas.width !== this.#image.width) this.canvas.width = this.#image.width;
    if (this.canvas.height !== this.#image.height) this.canvas.height = this.#image.height;
    pen.resetTransform();
    pen.drawImage(this.#image, 0, 0);

    const scale = this.#image.width / this.#area[2];
    const pixel = 1 / (this.#shownScale() || 1);
    pen.fillStyle = pen.strokeStyle = accent;
    pen.lineWidth = 2 * pixel;
    if (this.#marked) pen.strokeRect(.../** @type {Box} */ (this.#marked.map((length) => length * scale)));
    if (!session?.pointer || !isLive(session)) return;
    pen.setTransform(pixel, 0, 0, pixel, session.pointer[0] * scale, session.pointer[1] * scale);
    pen.strokeStyle = "#fff";
    pen.lineWidth = 3;
    pen.lineJoin = "round";
    pen.stroke(arrow);
    pen.fill(arrow);
  }

  /** As `object-fit: scale-down` has it. */
  #shownScale() {
    const { width, height, clientWidth, clientHeight } = this.canvas;
    return Math.min(1, clientWidth / width, clientHeight / height);
  }

  /** Frames that arrive while one is being decoded give way to the newest.
   * @param {Frame} frame */
  async #take(frame) {
    this.#newest = frame;
    if (this.#decoding) return;
    this.#decoding = true;
    for (let next; (next = this.#newest);) {
      this.#newest = null;
      const image = next.jpeg ? await decode(next.jpeg).catch(() => null) : null;
      this.#image?.close();
      this.#image = image;
      this.#area = next.area;
      this.#frameNotice = next.notice;
      this.paint();
    }
    this.#decoding = false;
  }
}

/** Shows the view in picture-in-picture until the person closes it, or an approval or the signal does.
 * @param {LiveScreen} screen
 * @param {AbortSignal} signal */
export async function popOut(screen, signal) {
  if (!document.pictureInPictureEnabled) throw new Error("This browser has no picture-in-picture for pages.");
  if (document.pictureInPictureElement || screen.canvas.hidden) return closePopOut();
  const video = h("video");
  const stream = screen.canvas.captureStream();
  video.muted = true;
  video.srcObject = stream;
  video.addEventListener("leavepictureinpicture", () => stream.getTracks().forEach((track) => track.stop()));
  screen.paint();
  await video.play();
  await video.requestPictureInPicture();
  signal.addEventListener("abort", closePopOut);
}

export function closePopOut() {
  if (document.pictureInPictureElement) document.exitPictureInPicture();
}
