// Trying each RPC, from the routes and examples of the OpenAPI document.

import { Area } from "./area.js";
import { commandsFor, usesTLS } from "./commands.js";
import { byId, copyable, element, emptyState, reportInput } from "./dom.js";
import { describeFindings } from "./finding.js";
import { describeEffect } from "./harms.js";
import { call } from "./server.js";
import { checkVerdict, upgradeVerdict, verdictNotice } from "./verdict.js";

/**
 * A draft is what its user last typed.
 * @typedef {{name: string, path: string, summary: string, example: string, draft?: string,
 *   showsDraft?: boolean}} Method
 */
/**
 * @typedef {{paths: Record<string, {post?: {operationId: string, summary: string}}>,
 *   definitions: Record<string, {example?: object}>}} OpenAPI
 */

const form = byId("call-form", HTMLFormElement);
const choice = byId("method", HTMLSelectElement);
const request = byId("request", HTMLTextAreaElement);
const swap = byId("swap-request", HTMLButtonElement);
const privateAuthority = byId("private-authority", HTMLInputElement);
const noReply = () => [emptyState("No reply yet", "Send the request to see its reply here.")];
const result = new Area("call-result", form, noReply);
/** @type {Method[]} */
let methods = [];

/** The form is hidden until there are methods. */
const chosen = () => /** @type {Method} */ (methods[choice.selectedIndex]);

export function openCalls() {
  if (methods.length > 0) {
    return;
  }
  void result.run("Loading the methods…", async (signal) => {
    methods = methodsOf(await call("openapi.json", undefined, signal));
    choice.replaceChildren(...methods.map(({ name }) => element("option", {}, name)));
    choice.value = "ValidateNTH";
    byId("call-card", HTMLElement).hidden = false;
    byId("authority-choice", HTMLElement).hidden = !usesTLS;
    showMethod();
    return noReply();
  });
}

/** @param {OpenAPI} openAPI @returns {Method[]} */
function methodsOf({ paths, definitions }) {
  const posts = Object.entries(paths).flatMap(([path, { post }]) => {
    const name = post?.operationId.replace(/^DecisionService_|\d+$/g, "") ?? "";
    const example = JSON.stringify(definitions[`v1${name}Request`]?.example, null, 2);
    return post ? [{ name, path: path.slice(1), summary: post.summary, example }] : [];
  });
  return posts.sort((a, b) => a.name.localeCompare(b.name));
}

function showMethod() {
  const { summary, example, draft = "", showsDraft } = chosen();
  byId("method-summary", HTMLElement).textContent = summary;
  request.value = showsDraft ? draft : example;
  showWhatFollowsTheRequest();
}

function showWhatFollowsTheRequest() {
  swap.hidden = chosen().draft === undefined;
  swap.textContent = chosen().showsDraft ? "Back to the example" : "Back to my draft";
  const commands = commandsFor(chosen(), request.value, privateAuthority.checked);
  byId("call-commands", HTMLElement).replaceChildren(...commands);
}

/** @param {string} method @param {any} reply */
function verdictOf(method, reply) {
  if (method === "Check") {
    return [checkVerdict(reply, [])];
  }
  if (method === "PlanUpgrade") {
    return [upgradeVerdict(reply, [])];
  }
  const counts = describeFindings(reply.findings ?? []);
  return reply.verdict ? [verdictNotice(reply.verdict, counts, describeEffect(reply))] : [];
}

choice.addEventListener("change", showMethod);
privateAuthority.addEventListener("change", showWhatFollowsTheRequest);
request.addEventListener("input", () => {
  chosen().draft = request.value;
  chosen().showsDraft = true;
  showWhatFollowsTheRequest();
});
swap.addEventListener("click", () => {
  chosen().showsDraft = !chosen().showsDraft;
  showMethod();
  reportInput(form);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void result.run("Calling…", async (signal) => {
    const { name, path } = chosen();
    const reply = await call(path, request.value, signal);
    const json = copyable("Reply", JSON.stringify(reply, null, 2));
    json.classList.add("tall");
    return [...verdictOf(name, reply), json];
  });
});
