// The page gives the command's answer for the same files.

import assert from "node:assert/strict";
import { cpSync, lstatSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { audit, open } from "./browser.js";
import { inRepository, makeFolder, plumbline, relay, usualServer } from "./server.js";
import { nodeGroup, state } from "./terraform.js";
import { block, check, chooseFiles, chooseFolder, dropFolder, field, names, paste, press, unfold } from "./user.js";

/** Leaves out the words, of which some depend on the clock. */
function essence({ verdict, findings, files }) {
  return {
    verdict,
    findings: findings.map(({ rule, severity, location }) => ({ rule, severity, location })),
    files: files.map(({ name, status }) => `${name} ${status}`).sort(),
  };
}

function commandsAnswer(folder, ...flags) {
  return JSON.parse(plumbline(path.dirname(folder), "check", "--format", "json", ...flags, path.basename(folder)));
}

for (const [how, add] of [
  ["dropped", dropFolder],
  ["chosen", chooseFolder],
]) {
  test(`examples/fleet, ${how}, gets the command's answer`, async (t) => {
    const server = await relay(t);
    const page = await open(t, server);
    await add(page, inRepository("examples/fleet"));
    assert.match(await check(page), /^Fail: /);
    const expected = commandsAnswer(inRepository("examples/fleet"));
    assert.deepEqual(essence(server.lastCheck().reply), essence(expected));
    const shown = await page.locator("#files-result .finding > .row > code").allInnerTexts();
    assert.deepEqual(
      shown,
      expected.findings.map(({ rule }) => rule),
    );
    if (how === "dropped") {
      await audit(page, "folder");
    }
  });
}

test("a folder is walked as the command walks it, and its secrets stay behind", async (t) => {
  const secret = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\nstringData:\n  password: hunter2\n";
  const manifest = readFileSync(inRepository("examples/fleet/kops/shop.yaml"), "utf8");
  const downloaded = { Key: "pool", Source: "example.com/shop/pool/aws", Dir: ".terraform/modules/pool" };
  const folder = makeFolder(t, "infra", {
    "README.md": "# hunter2: [",
    ".gitignore": "*.tfstate",
    ".plumbline.yaml": "version: 1\n",
    ".git/config.yaml": block,
    "node_modules/a/nth.yaml": block,
    "key.json": '{"type": "service_account", "private_key": "hunter2"}',
    "values.yaml": "password: hunter2\n",
    "both.yaml": `${secret}---\n${manifest}`,
    "latin.yaml": Buffer.from(`# caf\xe9\n${block}`, "latin1"),
    "local/main.tf": 'module "eks" {\n  source = "../modules/eks"\n}\n',
    "modules/eks/main.tf": nodeGroup('"m6i.large"'),
    "remote/main.tf": 'module "pool" {\n  source = "example.com/shop/pool/aws"\n}\n',
    "remote/.terraform/modules/modules.json": JSON.stringify({ Modules: [downloaded] }),
    "remote/.terraform/modules/pool/main.tf": nodeGroup('"m6i.large"'),
    "remote/.terraform/terraform.tfstate": '{"backend": {"config": {"token": "hunter2"}}}',
    "spaces/main.tf": nodeGroup('"m6i.large"'),
    "spaces/.terraform/environment": "prod",
    "spaces/terraform.tfstate.d/prod/terraform.tfstate": state,
    "spaces/terraform.tfstate.d/test/terraform.tfstate": state.replace("shop", "hunter2"),
    ...Object.fromEntries(Array.from({ length: 120 }, (_, i) => [`many/${i}.yaml`, "a: 1\n"])),
  });
  const server = await relay(t);
  const page = await open(t, server);
  await dropFolder(page, folder);
  assert.match(await check(page), /infra\/\.plumbline\.yaml was not applied\./);
  const { reply } = server.lastCheck();
  assert.deepEqual(essence(reply), essence(commandsAnswer(folder)));
  assert.ok(reply.findings.some(({ rule }) => rule === "eks/pool-replaced"));
  assert.deepEqual(
    server.calls.filter(({ body }) => body.includes("hunter2")),
    [],
  );
});

test("the files by which every client's walk is tested get the answer of the command with a server", async (t) => {
  const folder = makeFolder(t, "walk", {});
  cpSync(inRepository("testdata/walk"), folder, {
    recursive: true,
    filter: (file) => !lstatSync(file).isSymbolicLink(),
  });
  const server = await relay(t);
  const page = await open(t, server);
  await dropFolder(page, folder);
  await check(page);
  const expected = commandsAnswer(folder, "--server", usualServer.grpc, "--terraform-mode", "standard");
  assert.deepEqual(essence(server.lastCheck().reply), essence(expected));
  const documents = server.lastCheck().request.files.filter(({ name }) => /\.(ya?ml|toml|tool-versions)$/.test(name));
  assert.deepEqual(
    documents.filter(({ text }) => text?.includes("hunter2")),
    [],
  );
});

test("Terragrunt's units, the files that source reads and kOps' release are taken, and no key with them", async (t) => {
  const pools = nodeGroup(`yamldecode(file("sizes/\${var.size}.yaml")).type`);
  const folder = makeFolder(t, "infra", {
    ".tool-versions": "kops 1.33.0\nvault hunter2\n",
    "nth.yaml": block,
    "root.hcl": 'inputs = {\n  type = "m6i.large"\n}\n',
    "unit/terragrunt.hcl":
      'include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\nterraform {\n  source = "../module"\n}\n',
    "unit/terraform.tfstate": state,
    "module/main.tf": `variable "type" {}\n${nodeGroup("var.type")}`,
    "read/main.tf": `variable "size" {\n  default = "big"\n}\nlocals {\n  key = file("key.pem")\n}\n${pools}`,
    "read/terraform.tfstate": state,
    "read/sizes/big.yaml": "type: m7i.large\n",
    "read/key.pem": "-----BEGIN PRIVATE KEY-----\nhunter2\n",
    "read/notes.txt": "hunter2",
  });
  const server = await relay(t);
  const page = await open(t, server);
  await dropFolder(page, folder);
  assert.match(await check(page), /: 2 pools replaced/);
  assert.equal(
    server.lastCheck().request.files.find(({ name }) => name === "infra/.tool-versions").text,
    "kops 1.33.0\n",
  );
  const expected = commandsAnswer(folder, "--server", usualServer.grpc, "--terraform-mode", "standard");
  assert.deepEqual(essence(server.lastCheck().reply), essence(expected));
  assert.deepEqual(
    server.calls.filter(({ body }) => body.includes("hunter2")),
    [],
  );
});

test("among several chosen files, those that the command would skip in a folder are skipped", async (t) => {
  const texts = { "README.md": "# Notes: [", ".gitignore": "*.tfstate\n", "nth.yaml": "nodeTerminationHandler: {}\n" };
  const folder = makeFolder(t, "infra", texts);
  const page = await open(t);
  await chooseFiles(
    page,
    Object.keys(texts).map((name) => path.join(folder, name)),
  );
  assert.match(await check(page), /^Pass: .*Checked 1 of 3 files\./s);
  await page.getByText("Skipped: 2 files").waitFor();
});

test("several chosen files are screened as found ones are, and those that stay behind are named", async (t) => {
  const texts = {
    "main.tf": nodeGroup('"m6i.large"'),
    "state.json": state,
    "values.yaml": "password: hunter2\n",
    "both.yaml": "nodeTerminationHandler: {}\n---\npassword: hunter2\n",
  };
  const folder = makeFolder(t, "infra", texts);
  const server = await relay(t);
  const page = await open(t, server);
  await chooseFiles(
    page,
    Object.keys(texts).map((name) => path.join(folder, name)),
  );
  assert.match(await check(page), /^Warn: 1 pool replaced.*values\.yaml was not checked.*Checked 3 of 4 files/s);
  assert.deepEqual(
    server.calls.filter(({ body }) => body.includes("hunter2")),
    [],
  );
});

test("files from two folders are not merged into one root, until their user says so", async (t) => {
  const folder = makeFolder(t, "infra", {
    "prod/main.tf": `variable "type" {\n  default = "m6i.large"\n}\n${nodeGroup("var.type")}`,
    "prod/terraform.tfstate": state,
    "test/override.tf": 'variable "type" {\n  default = "m5.large"\n}\n',
  });
  const page = await open(t);
  await chooseFiles(page, [path.join(folder, "prod/main.tf"), path.join(folder, "prod/terraform.tfstate")]);
  await chooseFiles(page, path.join(folder, "test/override.tf"));
  assert.deepEqual(await names(page), ["main.tf", "terraform.tfstate", "2/override.tf"]);
  assert.match(await check(page), /^The place of override\.tf is not known/);
  await press(page, "Keep apart, as another folder's");
  assert.match(await check(page), /^Warn: 1 pool replaced/);
  await press(page, "Remove 2/override.tf");
  await chooseFiles(page, path.join(folder, "test/override.tf"));
  await press(page, "Put it with the first files");
  assert.match(await check(page), /^Pass/);
});

test("pasted text is named for what it holds, until its user names it", async (t) => {
  const page = await open(t);
  const pastes = [
    [`# The web pool\n${nodeGroup("var.type")}`, "main.tf"],
    ['variable "type" {}\n', "main-2.tf"],
    ['type = "m6i.large"\n', "terraform.tfvars"],
    ['provider "registry.terraform.io/hashicorp/aws" {\n  version = "5.81.0"\n}\n', ".terraform.lock.hcl"],
    [state, "pasted.json"],
    ["nodeTerminationHandler: {}\n", "pasted.yaml"],
  ];
  for (const [text] of pastes) {
    await paste(page, text);
    await page.locator("#after").getByRole("button", { name: "Paste another" }).click();
  }
  assert.deepEqual(
    (await names(page)).slice(0, -1),
    pastes.map(([, name]) => name),
  );
  assert.match(await check(page), /^Warn: 1 pool replaced/);

  await field(page, "File name").last().fill("pools.yaml");
  await paste(page, nodeGroup('"m5.large"', "batch"));
  assert.match(await check(page), /^pools\.yaml holds Terraform, but would not be read as such/);
  await field(page, "File name").last().fill("main.tf");
  await paste(page, block);
  assert.match(await check(page), /^Two files have the same name/);
});

test("a space after a comma in a filter changes nothing", async (t) => {
  const server = await relay(t);
  const page = await open(t, server);
  await chooseFiles(page, inRepository("examples/fleet/kops/shop.yaml"));
  await field(page, "kOps").fill("1.33.0");
  await unfold(page, "Filter of a planned kOps update");
  await field(page, "Roles").fill("node, control-plane ,");
  await check(page);
  const flags = ["--kops-version", "1.33.0", "--instance-group-roles", "node,control-plane"];
  const expected = commandsAnswer(inRepository("examples/fleet/kops/shop.yaml"), ...flags);
  assert.deepEqual(essence(server.lastCheck().reply), essence(expected));
});

test("a chosen file that is edited on disk blocks no check, and can be replaced", async (t) => {
  const file = path.join(makeFolder(t, "infra", { "nth.yaml": block }), "nth.yaml");
  const page = await open(t);
  await chooseFiles(page, file);
  await field(page, "kOps").fill("1.33");
  assert.match(await check(page), /^Fail: /);
  writeFileSync(file, "nodeTerminationHandler: {}\n");
  assert.match(await check(page), /^Fail: /);
  await chooseFiles(page, file);
  await press(page, "Replace nth.yaml");
  assert.deepEqual(await names(page), ["nth.yaml"]);
  assert.match(await check(page), /^Pass: /);
});

test("a variable file, variables and a workspace can be chosen, from the remedies that name them", async (t) => {
  const counted = nodeGroup('"m5.large"').replace("{", "{\n  count = var.counts[terraform.workspace]");
  const folder = makeFolder(t, "infra", {
    "root/main.tf": `variable "counts" {\n  type = map(number)\n}\n${counted}`,
    "root/terraform.tfstate.d/prod/terraform.tfstate": state,
    "root/terraform.tfstate": state,
    "values/counts.tfvars": "counts = { prod = 1 }\n",
  });
  const page = await open(t, usualServer);
  await chooseFolder(page, folder);
  assert.match(await check(page), /^Incomplete: .*could not be judged/s);
  assert.doesNotMatch(await page.locator("#files-result").innerText(), /--var|--workspace/);
  await audit(page, "incomplete");
  await page.getByRole("link", { name: "Variable file" }).first().click();
  await page.locator("select:focus").selectOption("infra/values/counts.tfvars");
  await check(page);
  await page.getByRole("link", { name: "Workspace" }).first().click();
  await page.keyboard.type("prod");
  assert.match(await check(page), /^Pass: /);
  await audit(page, "variables");

  await field(page, "Variables").fill("counts = { prod = 0 }");
  assert.match(await check(page), /^Warn: 1 pool deleted/);
  await field(page, "Variables").fill("count = 0");
  assert.match(await check(page), /^The field “Variables” names count, which no source declares or uses/);
  await field(page, "Variables").fill("\ncounts");
  assert.match(await check(page), /^Line 2 of “Variables” sets no variable/);
  await field(page, "Variables").fill("");
  await field(page, "Folder name").fill("renamed");
  assert.match(await check(page), /^The variable file infra\/values\/counts\.tfvars is no longer among the files/);
});
