// Trying each RPC, from the routes and examples of the OpenAPI document.

import { describeEffect } from "./disruption.js";
import { byId, copyable, element, emptyState } from "./dom.js";
import { describeFindings, verdictNotice } from "./finding.js";
import { Area, call, hasToken } from "./server.js";

/** @typedef {{name: string, path: string, summary: string, example: string}} Method */
/** @typedef {{paths: Record<string, {post?: {operationId: string, summary: string}}>, definitions: Record<string, {example?: object}>}} OpenAPI */

const form = byId("call-form", HTMLFormElement);
const choice = byId("method", HTMLSelectElement);
const request = byId("request", HTMLTextAreaElement);
const result = new Area("call-result");
/** @type {Method[]} */
let methods = [];
/** What was typed for each method, so that looking at another loses nothing. @type {Map<string, string>} */
const drafts = new Map();

const noReply = () => emptyState("No reply yet", "Send the example as it is, or change it first.");
const chosen = () => methods[choice.selectedIndex];

export function openCalls() {
  if (methods.length > 0) {
    return;
  }
  void result.run("Loading the methods…", async (signal) => {
    methods = methodsOf(await call("openapi.json", undefined, signal));
    choice.replaceChildren(...methods.map(({ name }) => element("option", {}, name)));
    choice.value = "ValidateNTH";
    form.hidden = false;
    showMethod();
    return [noReply()];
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
  byId("method-summary", HTMLElement).textContent = chosen()?.summary ?? "";
  request.value = drafts.get(choice.value) ?? chosen()?.example ?? "";
  showCommands();
}

/** For a POSIX shell. @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

function showCommands() {
  // The command names a variable, since the token must not reach the clipboard or a shell's history.
  const authorization = hasToken() ? ' -H "Authorization: Bearer $PLUMBLINE_TOKEN"' : "";
  const body = quoted(request.value.replace(/\n\s*/g, " ")); // no string of JSON holds a line break
  const url = quoted(new URL(chosen()?.path ?? "", location.href).href);
  const grpc = `${location.protocol === "https:" ? "" : " -plaintext"}${authorization} -emit-defaults -d ${body}`;
  byId("call-commands", HTMLElement).replaceChildren(
    copyable("With curl", `curl -sS${authorization} ${url} --data-raw ${body}`),
    copyable(
      "With grpcurl, if gRPC is on its default port",
      `grpcurl${grpc} ${quoted(`${location.hostname}:50051`)} plumbline.v1.DecisionService/${choice.value}`,
    ),
  );
}

choice.addEventListener("change", () => {
  showMethod();
  result.show(noReply());
});
request.addEventListener("input", () => {
  drafts.set(choice.value, request.value);
  showCommands();
});
byId("reset-request", HTMLButtonElement).addEventListener("click", () => {
  drafts.delete(choice.value);
  showMethod();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await result.run("Calling…", async (signal) => {
    /** @type {{verdict?: string, findings?: import("./types.js").Finding[], upgrades?: unknown, effect?: string, refused?: boolean}} */
    const reply = await call(chosen()?.path ?? "", request.value, signal);
    const json = copyable("Reply", JSON.stringify(reply, null, 2));
    json.classList.add("tall");
    showCommands();
    if (!reply.verdict || reply.upgrades) {
      return [json];
    }
    return [verdictNotice(reply.verdict, describeFindings(reply.findings ?? []), describeEffect(reply)), json];
  });
  if (byId("token-form", HTMLFormElement).hidden) {
    result.element.focus();
  }
});
