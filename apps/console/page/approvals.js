import { attempt, button, byId, h, plain } from "./dom.js";
import { ask, emit, on } from "./link.js";
import { closePopOut, decode } from "./screen.js";
import { headline, placeOf, sentence, sessions } from "./sessions.js";

/** @typedef {"id" | "session" | "effect" | "why" | "action" | "app" | "title" | "url" | "element" | "text" | "account" | "intent"} Fact */
/** @typedef {Record<Fact, string> & { steps: string[], picture: boolean, grant: { effect: string, place: string } | null }} Request */

/** How long a request must have stood still before it can be approved. */
const settleMs = 700;

/** @type {Record<string, string>} */
const grants = {
  navigation: "all navigation",
  edit: "all edits",
  consequential: "all consequential actions",
  files: "opening any file",
  visits: "going to any address",
};

const list = byId("approvals");
/** @type {Map<string, HTMLElement>} */
const cards = new Map();
let arming = 0;

/** @param {boolean} armed */
function arm(armed) {
  for (const one of list.querySelectorAll("button.approves")) one.toggleAttribute("disabled", !armed);
}

/** A click that was meant for something else must not land on Approve, which may just have moved there. */
function changed() {
  arm(false);
  clearTimeout(arming);
  arming = setTimeout(() => arm(true), settleMs);
  emit("waiting", cards.size);
}

/** The window, with the target marked. Its room is kept from the start, so that no button moves.
 * @param {string} approval */
function pictureOf(approval) {
  const canvas = h("canvas", { role: "img", "aria-label": "The window, with the target marked" });
  const draw = (/** @type {ImageBitmap} */ image) => {
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round((canvas.width * image.height) / image.width);
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  };
  // It fails if the request has been answered meanwhile.
  ask("picture", { approval })
    .then(({ data }) => decode(data))
    .then(draw, () => {});
  return h("div", { class: "screen" }, canvas);
}

/** @param {Request} request */
function cardFor(request) {
  const session = sessions.get(request.session);
  const reason = h("input", {
    class: "grow",
    placeholder: "Tell the agent why not (optional)",
    "aria-label": "Reason",
  });
  const decide = (/** @type {object} */ answer) => ask("decide", { approval: request.id, ...answer });
  const facts = [
    ["Text", request.text],
    ["Then", request.steps.join("\n")],
    ["Purpose", request.intent],
    ["In", placeOf(request)],
    ["Address", request.url],
    ["Account", request.account],
    ["Why ask", sentence(request.why)],
    ["If lasting", request.grant ? `Allows ${grants[request.grant.effect]} in ${request.grant.place}` : ""],
  ].flatMap(([name, value]) => (value ? [h("dt", {}, name), h("dd", {}, plain(value))] : []));
  const lasting = [
    button("Allow for session", () => decide({ approved: true, for: "session" }), "approves"),
    button("Always allow", () => decide({ approved: true, for: "always" }), "approves"),
  ];
  const choices = h(
    "form",
    { class: "row wrap" },
    reason,
    h("button", { class: "danger" }, "Reject"),
    ...(request.grant ? lasting : []),
    button("Approve", () => decide({ approved: true }), "primary approves"),
  );
  choices.onsubmit = attempt(() => decide({ approved: false, reason: reason.value }));
  const title = plain(`${sentence(request.action.replaceAll("_", " "))} ${request.element}`.trim());
  return h(
    "article",
    { class: "panel approval", "aria-label": `Approval needed: ${title}` },
    h(
      "div",
      { class: "row" },
      h("span", { class: "pill", "data-tone": "warn" }, sentence(request.effect)),
      h("h2", { class: "grow" }, title),
      h(
        "a",
        { class: "faint line", href: `#session/${request.session}` },
        session ? plain(headline(session)) : "Show session",
      ),
    ),
    h(
      "div",
      { class: "facts" },
      h("dl", { class: "grow" }, ...facts),
      ...(request.picture ? [pictureOf(request.id)] : []),
    ),
    choices,
  );
}

on("approval", (/** @type {Request} */ request) => {
  if (cards.has(request.id)) return;
  const card = cardFor(request);
  cards.set(request.id, card);
  list.append(card);
  changed();
  closePopOut();
  card.scrollIntoView({ block: "nearest" });
});
on("approval_closed", ({ id }) => {
  cards.get(id)?.remove();
  cards.delete(id);
  changed();
});
on("lost", () => {
  cards.clear();
  list.replaceChildren();
  changed();
});
addEventListener("focus", changed);
