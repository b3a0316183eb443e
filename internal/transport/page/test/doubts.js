// Input that was not understood, or is missing.

import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { audit, open } from "./browser.js";
import { makeFolder } from "./server.js";
import { nodeGroup, state } from "./terraform.js";
import { check, chooseFolder, field, names, paste } from "./user.js";

const source = `variable "type" {\n  default = "m5.large"\n}\n${nodeGroup("var.type")}`;
const variables = 'type = "m6i.large"\n';
const lock = 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "5.81.0"\n}\n';

async function pasteAll(page, texts, side = "after") {
  for (const text of texts) {
    await page.locator(`#${side}`).getByRole("button", { name: "Paste another" }).click();
    await paste(page, text, side);
  }
}

async function openChange(t) {
  const page = await open(t);
  await field(page, "Before and after").check();
  return page;
}

test("pasted text that was not judged makes a change Incomplete, with its side and the cause", async (t) => {
  const page = await openChange(t);
  const fragment = "spec:\n  region: eu\n";
  const cases = [
    [fragment, source, /Under “Before”: pasted\.yaml was not checked \(nothing that Plumbline judges\)/],
    ["hello", source, /Under “Before”: pasted\.yaml was not checked/],
    [source, fragment, /Under “After”: pasted\.yaml was not checked/],
    ['type = "m5.large"\n', source, /Under “Before”: terraform\.tfvars was not checked \(a variable file that no/],
    ['type = "m5.large"\n', variables, /Under “Before”: terraform\.tfvars.*Under “After”: terraform\.tfvars/s],
  ];
  for (const [before, after, cause] of cases) {
    await paste(page, before, "before");
    await paste(page, after);
    const summary = await check(page);
    assert.match(summary, /^Incomplete: /);
    assert.match(summary, cause);
    assert.doesNotMatch(summary, /sees no disruption/);
  }
  await audit(page, "unjudged");
});

test("sides that are the same are not called harmless, since nothing was checked", async (t) => {
  const page = await openChange(t);
  await pasteAll(page, [source, variables, lock], "before");
  await pasteAll(page, [source, variables, lock]);
  const summary = await check(page);
  assert.match(summary, /^Pass: .*Nothing was checked/s);
  assert.doesNotMatch(summary, /sees no disruption/);
});

test("pasted JSON is a variable file if it sets only variables, and is otherwise no pass", async (t) => {
  const page = await open(t);
  await pasteAll(page, [source, state, '{"type": "m6i.large"}']);
  assert.equal((await names(page)).at(-1), "terraform.tfvars.json");
  assert.match(await check(page), /^Warn: 1 pool replaced/);
  await paste(page, '{"type": "m6i.large", "other": 1}');
  assert.match(await check(page), /^Incomplete: .*pasted-2\.json was not checked.*terraform\.tfvars\.json/s);
});

test("a local module that was not added makes the verdict Incomplete", async (t) => {
  const call = 'module "pool" {\n  source = "../pool"\n}\n';
  const folder = makeFolder(t, "infra", { "root/main.tf": call, "pool/main.tf": source });
  const page = await openChange(t);
  await chooseFolder(page, path.join(folder, "root"), "before");
  await chooseFolder(page, path.join(folder, "root"));
  assert.match(
    await check(page),
    /^Incomplete: .*“After”: Source calls a local module that is not among the files: pool/s,
  );
  await chooseFolder(page, path.join(folder, "pool"), "before");
  await chooseFolder(page, path.join(folder, "pool"));
  assert.match(await check(page), /^Pass: /);
});

test("variables that are pasted only under After are new", async (t) => {
  const page = await openChange(t);
  await paste(page, source, "before");
  await pasteAll(page, [source, variables]);
  assert.match(await check(page), /^Warn: 1 pool may be replaced.*taken to be new: terraform\.tfvars/s);
});

test("a variable file that only the later folder has is said to stand on both sides", async (t) => {
  const page = await openChange(t);
  await chooseFolder(page, makeFolder(t, "infra", { "main.tf": source }), "before");
  await chooseFolder(page, makeFolder(t, "infra", { "main.tf": `# Nodes\n${source}`, "terraform.tfvars": variables }));
  const summary = await check(page);
  assert.match(summary, /^Pass: .*taken to be unchanged: infra\/terraform\.tfvars/s);
  assert.doesNotMatch(summary, /sees no disruption/);
  await pasteAll(page, ["# None yet\n"], "before");
  await page.locator("#before").getByLabel("File name").fill("infra/terraform.tfvars");
  assert.match(await check(page), /^Warn: 1 pool replaced/);
});

test("a lock file that is pasted beside a folder is no pass", async (t) => {
  const page = await open(t);
  await chooseFolder(page, makeFolder(t, "infra", { "main.tf": source, "terraform.tfstate": state }));
  await pasteAll(page, [lock]);
  assert.match(await check(page), /^Incomplete: .*\.terraform\.lock\.hcl was not checked/s);
});

test("variables that are pasted beside a folder are no pass until they lie in it", async (t) => {
  const page = await open(t);
  await chooseFolder(page, makeFolder(t, "infra", { "main.tf": source, "terraform.tfstate": state }));
  await pasteAll(page, [variables]);
  assert.match(await check(page), /^Incomplete: .*terraform\.tfvars was not checked/s);
  await field(page, "File name").last().fill("infra/terraform.tfvars");
  assert.match(await check(page), /^Warn: 1 pool replaced/);
});
