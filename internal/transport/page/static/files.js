// The form that checks files or a change, or compares releases.

import { Area } from "./area.js";
import { checkResult } from "./check-result.js";
import { button, byId, element, emptyState, reportInput } from "./dom.js";
import { doubtsAbout } from "./doubts.js";
import { acceptDrops } from "./drops.js";
import * as examples from "./examples.js";
import { InputError } from "./failure.js";
import { clearOptions, fieldAt, labelOf, markInvalid, offerVariableFiles, readOptions } from "./options.js";
import { prepareBase, prepareFiles } from "./request.js";
import { call, Refusal } from "./server.js";
import { Side } from "./side.js";
import { Tree } from "./tree.js";
import { upgradeResult } from "./upgrade-result.js";
import { refuseUnknownVariables } from "./variables.js";

const form = byId("files-form", HTMLFormElement);
const asChange = byId("as-change", HTMLInputElement);
const compareButton = byId("compare", HTMLButtonElement);
const exampleButton = byId("see-example", HTMLButtonElement);
const clearButton = byId("clear", HTMLButtonElement);
const before = new Side("before");
const after = new Side("after");
const result = new Area("files-result", form, idleView);

function hasInput() {
  return before.given().length + after.given().length > 0;
}

/** An example would take the place of the input, so it is offered only while there is none. */
function idleView() {
  if (hasInput()) {
    const text = "Check shows each finding beside its line. Compare releases shows what an upgrade fixes and breaks.";
    return [emptyState("This input is not checked yet", text)];
  }
  const offers = element(
    "div",
    { className: "row" },
    button("Try an example", () => load(examples.change), { className: "primary" }),
    button("Try a kOps manifest", () => load(examples.manifest)),
  );
  const text = "In the example, three lines of Terraform change. See what that does to each cluster and pool.";
  return [emptyState("Nothing checked yet", text, offers)];
}

/** @param {import("./examples.js").Example} example */
function load(example) {
  byId(example.before ? "as-change" : "as-files", HTMLInputElement).checked = true;
  clearOptions();
  before.reset(example.before ?? "");
  after.reset(example.after);
  check();
}

const nothingToCheck = () => new InputError("There is nothing to check", "Paste some text, or add a file or a folder.");
const noInput = () =>
  new InputError("No file here is one that Plumbline reads", "It reads YAML, JSON and Terraform's files.");

function check() {
  run("Checking…", async (signal) => {
    if (asChange.checked && before.given().length === 0) {
      throw new InputError("The side “Before” is empty", "Fill it, or choose “Files as they are”.");
    }
    if (!asChange.checked && after.given().length === 0) {
      throw nothingToCheck();
    }
    for (const side of asChange.checked ? [before, after] : [after]) {
      side.requirePlaces();
    }
    const { options } = readOptions();
    const now = await prepareFiles(after.given(), options, signal);
    const base = asChange.checked ? await prepareBase(before.given(), now, options, signal) : undefined;
    if (now.files.length === 0 && !base?.files.length) {
      throw noInput();
    }
    refuseUnknownVariables(options, [...now.collection.all(), ...(base?.collection.all() ?? [])]);
    const request = { files: now.files, options, base: base && { files: base.files } };
    const reply = await call("v1/files:check", JSON.stringify(request), signal);
    const doubts = [...(base?.doubts ?? []), ...doubtsAbout(now, reply.files, base && "After")];
    return checkResult(reply, now, base, doubts, check);
  });
}

function compare() {
  run("Comparing releases…", async (signal) => {
    if (after.given().length === 0) {
      throw nothingToCheck();
    }
    after.requirePlaces();
    const { options, targets } = readOptions();
    const now = await prepareFiles(after.given(), options, signal);
    const { files, notes } = now;
    if (files.length === 0) {
      throw noInput();
    }
    refuseUnknownVariables(options, now.collection.all());
    const reply = await call("v1/upgrade:plan", JSON.stringify({ files, options, targets }), signal);
    return upgradeResult(
      reply,
      doubtsAbout(now, reply.files),
      asChange.checked ? [...notes, "Only the files after the change were compared."] : notes,
    );
  });
}

/**
 * Runs a task, and blames a field by its label if the server refuses its value.
 * @param {string} activity @param {import("./area.js").Task} task
 */
function run(activity, task) {
  void result.run(activity, async (signal) => {
    try {
      return await task(signal);
    } catch (error) {
      const field = error instanceof Refusal && !signal.aborted && fieldAt(error.field);
      if (field) {
        markInvalid(field.name);
        error.message = error.message.replace(error.field, `The field “${labelOf(field)}”`);
      }
      throw error;
    }
  });
}

function followInput() {
  markInvalid("");
  before.element.hidden = !asChange.checked;
  byId("after-title", HTMLElement).textContent = asChange.checked ? "After" : "Files";
  exampleButton.hidden = hasInput();
  clearButton.hidden = !hasInput();
}

let inputVersion = 0;

async function followFiles() {
  inputVersion++;
  const version = inputVersion;
  const tree = await Tree.of(after.given()).catch(() => undefined); // a check says what is wrong
  if (tree && version === inputVersion) {
    offerVariableFiles([...tree.named, ...tree.found]);
  }
}

form.addEventListener("input", followInput);
after.element.addEventListener("input", followFiles);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  (event.submitter === compareButton ? compare : check)();
});
byId("targets", HTMLElement).addEventListener("keydown", (event) => {
  if (event.key === "Enter") {
    event.preventDefault(); // it would press the form's first button
    form.requestSubmit(compareButton);
  }
});
exampleButton.addEventListener("click", () => load(examples.change));
clearButton.addEventListener("click", () => {
  before.reset("");
  after.reset("");
  clearOptions();
  reportInput(form);
  exampleButton.focus();
});
acceptDrops([before, after], after);
