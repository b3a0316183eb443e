// The form that checks files, or compares releases for them.

import { checkResult } from "./check-result.js";
import { byId, notice } from "./dom.js";
import { addFiles, addText, readInputs, removeBlankEditors } from "./inputs.js";
import { Area, call, Refusal } from "./server.js";
import { upgradeResult } from "./upgrade-result.js";

const form = byId("files-form", HTMLFormElement);
const picker = byId("picker", HTMLInputElement);
const result = new Area("files-result");
const options = [...form.querySelectorAll("input")].filter((input) => input.name !== "");

/** @param {import("./inputs.js").Input[]} inputs @param {boolean} isUpgrade */
function upload(inputs, isUpgrade) {
  const body = new FormData();
  for (const { name, content } of inputs) {
    body.append("file", content, name);
  }
  for (const option of options) {
    if (option.value.trim() !== "" && (isUpgrade || !option.name.startsWith("targets."))) {
      body.append(option.name, option.value.trim());
    }
  }
  body.append("now", new Date().toISOString());
  return body;
}

/** @param {string} field */
function markInvalid(field) {
  for (const option of options) {
    const isInvalid = option.name === field.replace(/^options\./, "");
    option.ariaInvalid = String(isInvalid);
    if (isInvalid) {
      option.closest("details")?.setAttribute("open", "");
    }
  }
}

/** @param {boolean} isUpgrade */
async function submit(isUpgrade) {
  const inputs = readInputs();
  markInvalid("");
  if (inputs.length === 0) {
    result.show(notice("info", "There is nothing to check", "Paste some text, or choose or drop a file."));
    return;
  }
  if (new Set(inputs.map(({ name }) => name)).size < inputs.length) {
    result.show(notice("info", "Two files have the same name", "Give each its own, such as prod/plan.json and staging/plan.json."));
    return;
  }
  const body = upload(inputs, isUpgrade);
  await result.run(isUpgrade ? "Comparing releases…" : "Checking…", async (signal) => {
    try {
      return isUpgrade
        ? upgradeResult(await call("v1/upgrade:plan", body, signal))
        : await checkResult(await call("v1/files:check", body, signal), inputs);
    } catch (error) {
      markInvalid(error instanceof Refusal ? error.field : "");
      throw error;
    }
  });
  if (byId("token-form", HTMLFormElement).hidden) {
    result.element.focus(); // on a narrow screen it lies below the form
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  void submit(event.submitter?.getAttribute("value") === "upgrade");
});
const outdated = notice("warning", "This result is out of date", "The files or the releases have changed since. Check again.");
form.addEventListener("input", () => {
  if (result.element.querySelector(".card")) {
    result.element.prepend(outdated);
  }
});
byId("add-text", HTMLButtonElement).addEventListener("click", () => addText("").focus());
byId("choose", HTMLButtonElement).addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  addFiles([...(picker.files ?? [])]);
  picker.value = "";
});
byId("load-example", HTMLButtonElement).addEventListener("click", async () => {
  const example = await (await fetch("page/example.yaml")).text();
  removeBlankEditors();
  addText(example, "cluster.yaml");
  for (const option of options.filter(({ name }) => name === "kopsVersion")) {
    option.value = "1.28";
  }
  await submit(false);
});

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) {
    event.preventDefault();
    form.classList.add("dragging");
  }
});
addEventListener("dragleave", () => form.classList.remove("dragging"));
addEventListener("drop", (event) => {
  form.classList.remove("dragging");
  if (event.dataTransfer?.files.length) {
    event.preventDefault();
    addFiles([...event.dataTransfer.files]);
    location.hash = "files";
  }
});

addText("");
