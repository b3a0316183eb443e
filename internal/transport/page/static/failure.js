// What stands in place of a result that could not be had.

import { withCode } from "./code.js";
import { button, element, notice } from "./dom.js";
import { server } from "./served.js";
import { hasToken, NoAnswer, Refusal, setToken } from "./server.js";

/** Input that the page can make no request of. */
export class InputError extends Error {
  /** @param {string} problem @param {string} remedy */
  constructor(problem, remedy) {
    super(problem);
    this.remedy = remedy;
  }
}

const refusalTitles = new Map([
  [400, "The server cannot evaluate this"],
  [413, "That is too large for this server"],
  [429, "The server is busy"],
]);

/** @param {unknown} error @param {() => void} again */
export function failureView(error, again) {
  if (error instanceof InputError) {
    return notice("info", error.message, error.remedy);
  }
  if (error instanceof NoAnswer) {
    return notice("error", "No answer", error.message, button("Try again", again));
  }
  if (!(error instanceof Refusal)) {
    reportError(error);
    return notice("error", "The page has failed", `${error}. The command may still check these files.`);
  }
  if (error.status === 401 && server.needsCertificate && !server.hasCertificate) {
    const remedy =
      "Add one from an authority that the server trusts to your browser, and then start the browser again.";
    return notice("error", "This server needs a client certificate", remedy);
  }
  if (error.status === 401 && server.needsToken) {
    return tokenForm(again);
  }
  const title = refusalTitles.get(error.status) ?? `The call failed with status ${error.status}`;
  const mayPass = error.status === 429 || error.status >= 500;
  return notice("error", title, element("span", {}, ...withCode(error.message)), mayPass && button("Try again", again));
}

/** @param {() => void} again */
function tokenForm(again) {
  const input = element("input", { type: "password", autocomplete: "off", required: true, ariaLabel: "Token" });
  const submit = element("button", { type: "submit", className: "primary" }, "Use token");
  const form = element(
    "form",
    { className: "notice info", autocomplete: "off" },
    element("h2", {}, hasToken() ? "The server refused that token" : "This server needs a token"),
    element("p", {}, "Whoever runs the server gives them out. The page keeps it only until you leave."),
    element("div", { className: "row" }, input, submit),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    setToken(input.value);
    again();
  });
  return form;
}
