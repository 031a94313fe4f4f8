// The page's one stream, which brings events, frames and some replies, and its short requests. A browser
// allows six connections to a host, so nothing else may hold one for long.

const token = new URLSearchParams(location.search).get("token");
const headers = { Authorization: `Bearer ${token}` };
const retryMs = 500;
const statusId = 1;

/** @typedef {{ id?: number, result?: any, error?: { message: string }, event?: string, data?: any }} Message */

const events = new EventTarget();
/** @type {Map<number, (reply: Message) => void>} */
const awaited = new Map();
let stream = "";
let lastId = statusId;
/** @type {object[]} */
const outbox = [];
let sending = false;
/** Whether the stream is open, so that it can be sent requests. */
export let connected = false;

/**
 * @param {string} name One of the daemon's events, or `status`, `lost` or `refused`.
 * @param {(data: any) => void} listener
 * @param {AbortSignal} [signal]
 */
export function on(name, listener, signal) {
  events.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
}

/**
 * @param {string} name
 * @param {unknown} [detail]
 */
export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** @param {Message} reply */
function resultOf(reply) {
  if (reply.error) throw new Error(reply.error.message);
  return reply.result;
}

/**
 * @param {string} path
 * @param {unknown} body
 */
async function post(path, body) {
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("Offstage is not running. Any offstage command starts it.");
  });
  if (!response.ok) throw new Error(await response.text());
  return resultOf(await response.json());
}

/** A request that the daemon answers at once.
 * @param {string} op
 * @param {object} [fields] */
export const ask = (op, fields) => post("/ask", { op, ...fields });

async function flush() {
  sending = true;
  // If this fails the stream has gone, and what was asked of it is asked again of the next.
  while (outbox.length > 0) await post(`/stream/${stream}`, outbox.splice(0)).catch(() => {});
  sending = false;
}

/** Sends a request, in order, to the stream's own connection. Gives its id.
 * @param {string} op
 * @param {object} fields */
export function send(op, fields) {
  outbox.push({ id: ++lastId, op, ...fields });
  if (!sending) flush();
  return lastId;
}

/** A request that may take a while.
 * @param {string} op
 * @param {object} fields */
export const askSlowly = (op, fields) =>
  new Promise((resolve) => awaited.set(send(op, fields), resolve)).then(resultOf);

/** @param {Message} message */
function take({ id = 0, ...message }) {
  if (message.event) emit(message.event, message.data);
  else if (id === statusId) emit("status", message.result);
  else awaited.get(id)?.(message);
  awaited.delete(id);
}

async function listen() {
  stream = crypto.randomUUID();
  const response = await fetch(`/stream/${stream}`, { headers });
  if (response.status === 401) return false;
  if (!response.ok || !response.body) return true;
  connected = true;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { done, value } = await reader.read();
    if (done) return true;
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) if (line) take(JSON.parse(line));
  }
}

/** Keeps the stream open, across restarts of the daemon too, for as long as the token is good. */
export async function connect() {
  while (await listen().catch(() => true)) {
    connected = false;
    for (const answer of awaited.values()) answer({ error: { message: "The connection was lost." } });
    awaited.clear();
    emit("lost");
    await new Promise((resolve) => setTimeout(resolve, retryMs));
  }
  emit("refused");
}
