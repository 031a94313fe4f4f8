// The pages, and what they and their forms have told the server.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const DOCS = "/usr/share/doc/python3-doc/html";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };
const FETCH_TIME = 300;

export const FIELDS = [
  "Name",
  "Email",
  "Street",
  "City",
  "Region",
  "Country",
  "Company",
  "Team",
  "Room",
  "Notes",
];

const field = (name) => `<p><label for=${name}>${name}</label> <input id=${name} name=${name}></p>`;

/** Each takes the address's `mark`, which tells one visit from another. */
const PAGES = {
  small: (mark) => `<h1>Visit ${mark}</h1><p>A small page.</p>${field("Name")}<button>Send</button>`,
  counter: (mark) => `<h1>Counter</h1><p id=out>Pressed 0 times</p><button id=press>Press</button><script>
    let presses = 0;
    press.onclick = () => {
      out.textContent = "Pressed " + ++presses + " times";
      navigator.sendBeacon("/told?mark=${mark}", "presses=" + presses);
    }</script>`,
  late: (mark) => `<p id=out>Ready</p><button id=save>Save</button><script>
    save.onclick = async () => (out.textContent = await (await fetch("/slow?mark=${mark}")).text())</script>`,
  slow: () => sleep(FETCH_TIME, "Saved"),
  form: (mark) => `<form method=post action="/told?mark=${mark}">${FIELDS.map(field).join("")}
    <button>Submit</button></form>`,
  shop: (mark) => `<h1>Shop</h1>${field("Product")}<button id=search>Search</button><ul id=found></ul>
    <p id=count>In the basket: 0</p><a id=pay href="/checkout?mark=${mark}">Checkout</a><script>
    search.onclick = () => (found.innerHTML = ["Teapot", "Teacup", "Tea towel", "Kettle"]
      .filter((name) => name.includes(Product.value))
      .map((name) => "<li>In stock <button>Add " + name + "</button></li>").join(""));
    found.onclick = ({ target }) => {
      count.textContent = "In the basket: 1";
      pay.search += "&item=" + target.textContent.slice(4);
    }</script>`,
  checkout: (mark, query) => `<h1>Your order</h1><form method=post action="/told?mark=${mark}">
    <input type=hidden name=item value="${query.get("item")}">${FIELDS.slice(0, 3).map(field).join("")}
    <select name=Delivery aria-label=Delivery><option>Standard<option>Express</select>
    <input type=checkbox id=wrap name=wrap><label for=wrap>Gift wrap</label><button>Finish</button></form>`,
  told: () => "<h1>Thank you</h1>",
};

export class Site {
  pages = { ...PAGES };
  #heard = new Map();
  #server = createServer((request, response) => this.#answer(request, response));

  static async start() {
    const site = new Site();
    await once(site.#server.listen(0, "127.0.0.1"), "listening");
    return site;
  }

  url(page, mark = "") {
    return `http://127.0.0.1:${this.#server.address().port}/${page}?mark=${mark}`;
  }

  /** The fields of the last request for a page with this mark; undefined if there has been none. */
  heard(page, mark) {
    return this.#heard.get(`${page} ${mark}`);
  }

  async #answer(request, response) {
    const { pathname, searchParams } = new URL(request.url, "http://host");
    const [page, mark] = [pathname.slice(1), searchParams.get("mark")];
    this.#heard.set(`${page} ${mark}`, Object.fromEntries(new URLSearchParams(await text(request))));
    response.setHeader("Content-Type", `${TYPES[extname(page)] ?? "text/html"}; charset=utf-8`);
    if (page === "slow") return response.end(await this.pages.slow());
    if (page in this.pages)
      return response.end(
        `<!doctype html><html lang=en><title>${page}</title>${this.pages[page](mark, searchParams)}`,
      );
    response.end(await readFile(join(DOCS, page)).catch(() => void (response.statusCode = 404)));
  }
}
