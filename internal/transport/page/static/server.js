// Calls to the server.

/** A server with its default limits has given up on a call well before this. */
export const patienceSeconds = 90;

let token = "";

export const hasToken = () => token !== "";

/** @param {string} pasted */
export function setToken(pasted) {
  token = pasted.replace(/[^!-~]/g, ""); // a paste may bring spaces, which no header could hold
}

/** A reply that is not OK. */
export class Refusal extends Error {
  /** @param {number} status @param {{message?: string, details?: {fieldViolations?: {field: string}[]}[]}} body */
  constructor(status, body) {
    super(body.message ?? "Something other than Plumbline answered.");
    this.status = status;
    this.field = body.details?.[0]?.fieldViolations?.[0]?.field ?? "";
  }
}

/** A call that got no reply, or not a whole one. */
export class NoAnswer extends Error {}

/**
 * Makes a POST if there is a body. The path is relative, so that the page also works behind a prefix.
 * @param {string} path
 * @param {string | undefined} body
 * @param {AbortSignal} cancelled
 * @returns {Promise<any>}
 */
export async function call(path, body, cancelled) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const method = body === undefined ? "GET" : "POST";
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), patienceSeconds * 1000);
  const signal = AbortSignal.any([cancelled, late.signal]);
  try {
    const response = await fetch(path, { method, body, headers, signal, cache: "no-store" });
    if (!response.ok) {
      throw new Refusal(response.status, await response.json().catch(() => ({})));
    }
    return await response.json();
  } catch (error) {
    if (error instanceof Refusal) {
      throw error;
    }
    const timeout = `The server did not answer within ${patienceSeconds} seconds.`;
    throw new NoAnswer(late.signal.aborted ? timeout : "The server could not be reached, or its reply was cut off.");
  } finally {
    clearTimeout(timer);
  }
}
