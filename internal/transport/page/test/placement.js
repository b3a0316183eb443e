// Files and folders that are added again.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { audit, open, phone } from "./browser.js";
import { makeFolder } from "./server.js";
import { nodeGroup, state } from "./terraform.js";
import { check, chooseFiles, chooseFolder, isInView, names, press, verdict } from "./user.js";

const applied = { "main.tf": nodeGroup('"m5.large"'), "terraform.tfstate": state };
const edit = (folder) => writeFileSync(path.join(folder, "main.tf"), nodeGroup('"m6i.large"'));
const filesOf = (folder) => Object.keys(applied).map((name) => path.join(folder, name));

test("nothing is checked or compared until a file that is added again has its place", async (t) => {
  const folder = makeFolder(t, "infra", applied);
  const page = await open(t, undefined, { viewport: phone });
  await chooseFiles(page, filesOf(folder));
  assert.match(await check(page), /^Pass/);
  edit(folder);
  await chooseFiles(page, path.join(folder, "main.tf"));
  assert.ok(await isInView(page.locator(".question:focus strong")));
  assert.match(await check(page), /^The place of main\.tf is not known/);
  await press(page, "Compare releases");
  assert.match(await verdict(page), /^The place of main\.tf is not known/);
  await audit(page, "question");
  await press(page, "Replace main.tf");
  assert.match(await check(page), /^Warn: 1 pool replaced/);
});

test("a file can replace its copy in any folder, and removing it ends the question", async (t) => {
  const folder = makeFolder(t, "infra", applied);
  const page = await open(t);
  await chooseFiles(page, filesOf(folder));
  await chooseFiles(page, filesOf(folder));
  await press(page, "Keep apart, as another folder's");
  await chooseFiles(page, path.join(folder, "main.tf"));
  await press(page, "Remove 3/main.tf");
  assert.match(await check(page), /^Pass/);
  edit(folder);
  await chooseFiles(page, path.join(folder, "main.tf"));
  await press(page, "Replace 2/main.tf");
  assert.deepEqual(await names(page), ["main.tf", "terraform.tfstate", "2/terraform.tfstate", "2/main.tf"]);
  assert.match(await check(page), /^Warn: 1 pool replaced/);
});

test("a folder that is added again can replace the first, and a file of it can't", async (t) => {
  const folder = makeFolder(t, "infra", applied);
  const page = await open(t);
  await chooseFolder(page, folder);
  assert.match(await check(page), /^Pass/);
  edit(folder);
  await chooseFiles(page, path.join(folder, "main.tf"));
  assert.match(await check(page), /^Incomplete: .*main\.tf does not replace infra\/main\.tf/s);
  await press(page, "Remove main.tf");
  await chooseFolder(page, folder);
  assert.match(await check(page), /^The place of infra is not known/);
  await press(page, "Replace infra");
  assert.match(await check(page), /^Warn: 1 pool replaced/);
});
