// Calls to the server, the token, and what an area shows while it waits or is refused.

import { announce, byId, element, notice } from "./dom.js";

let token = "";
/** The areas that were refused for want of a token, each with the way to try again. @type {Map<Area, () => void>} */
const awaitingToken = new Map();

export const hasToken = () => token !== "";

/** A reply that is not OK. */
export class Refusal extends Error {
  /** @param {number} status @param {{message?: string, details?: {fieldViolations?: {field: string}[]}[]}} body */
  constructor(status, body) {
    super(body.message ?? "Something other than Plumbline answered.");
    this.status = status;
    this.field = body.details?.[0]?.fieldViolations?.[0]?.field ?? "";
  }
}

/**
 * Makes a POST if there is a body. The path is relative, so that the page also works behind a prefix.
 * @template Reply
 * @param {string} path
 * @param {string | FormData | undefined} body
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export async function call(path, body, signal) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const response = await fetch(path, { method: body === undefined ? "GET" : "POST", body, headers, signal, cache: "no-store" });
  if (!response.ok) {
    throw new Refusal(response.status, await response.json().catch(() => ({})));
  }
  return response.json();
}

const refusalTitles = new Map([
  [400, "The server cannot evaluate this"],
  [401, "The server needs credentials"],
  [413, "That is too large for this server"],
  [429, "The server is busy; try again in a moment"],
]);

/** A place for results. It shows only those of its latest task. */
export class Area {
  #latest = new AbortController();

  /** @param {string} id */
  constructor(id) {
    this.element = byId(id, HTMLElement);
  }

  /** @param {Node[]} nodes */
  show(...nodes) {
    this.#latest.abort();
    awaitingToken.delete(this);
    this.element.ariaBusy = "false";
    this.element.replaceChildren(...nodes);
    announce(this.element.firstElementChild?.textContent?.slice(0, 200) ?? "");
  }

  /** @param {string} activity @param {(signal: AbortSignal) => Promise<Node[]>} task */
  async run(activity, task) {
    this.#latest.abort();
    this.#latest = new AbortController();
    const { signal } = this.#latest;
    const spinner = element("div", { className: "empty" }, element("div", { className: "spinner" }), element("p", {}, activity));
    const delay = setTimeout(() => signal.aborted || this.element.replaceChildren(spinner), 150); // a quick reply should not flicker
    this.element.ariaBusy = "true";
    try {
      const nodes = await task(signal);
      if (!signal.aborted) {
        this.show(...nodes);
      }
    } catch (error) {
      if (!signal.aborted) {
        this.#fail(error, () => this.run(activity, task));
      }
    } finally {
      clearTimeout(delay);
    }
  }

  /** @param {unknown} error @param {() => void} again */
  #fail(error, again) {
    if (!(error instanceof Refusal)) {
      const button = element("button", { type: "button", onclick: again }, "Try again");
      this.show(notice("error", "No answer", "The server could not be reached, or a file has changed since you chose it.", button));
      return;
    }
    this.show(notice("error", refusalTitles.get(error.status) ?? `The call failed with status ${error.status}`, error.message));
    if (error.status === 401) {
      awaitingToken.set(this, again);
      askForToken();
    }
  }
}

const tokenForm = byId("token-form", HTMLFormElement);
const tokenInput = byId("token", HTMLInputElement);

function askForToken() {
  byId("token-reason", HTMLElement).textContent = token ? "The server refused that token." : "This server needs a token.";
  tokenForm.hidden = false;
  tokenInput.focus();
}

tokenForm.addEventListener("submit", (event) => {
  event.preventDefault();
  token = tokenInput.value.replace(/[^!-~]/g, ""); // a paste may bring spaces, which no header could hold
  tokenInput.value = "";
  tokenForm.hidden = true;
  for (const again of [...awaitingToken.values()]) {
    again();
  }
});
