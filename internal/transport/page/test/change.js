// Before and after.

import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { audit, open, phone } from "./browser.js";
import { makeFolder, plumbline, relay } from "./server.js";
import { nodeGroup, state } from "./terraform.js";
import { block, check, chooseFiles, dropFolder, field, isInView, paste, press, unfold, verdict } from "./user.js";

/** Gives each cluster's heading, followed by the name and the fate of each of its tiles. */
function picture(page) {
  return page
    .locator(".cluster")
    .evaluateAll((frames) =>
      frames.map((frame) =>
        [...frame.querySelectorAll("h3, .name, .fate")].map((part) => part.textContent).join(" | "),
      ),
    );
}

test("the opening example draws what happens to each cluster and pool, first and in view", async (t) => {
  const page = await open(t, undefined, { viewport: phone });
  await press(page, "See an example");
  assert.match(await verdict(page), /^Fail: 1 cluster replaced, 1 pool replaced, 1 pool rolled/);
  assert.deepEqual(await picture(page), [
    "Cluster staging | The whole cluster | replaced",
    "Cluster prod | Pool web | replaced | Pool batch | rolled",
  ]);
  assert.ok(await isInView(page.locator(".tile .fate").first()));
  await audit(page, "change");
  await page.getByRole("button", { name: /^Pool batch/ }).click();
  assert.match(await page.locator(".finding:focus").innerText(), /gke\/nodes-rolled/);
});

test("a tile has its finding's colour", async (t) => {
  const page = await open(t);
  await press(page, "See an example");
  await page.getByRole("button", { name: /^Pool web/ }).click();
  assert.equal(await page.locator(".finding.warning:focus").count(), 1);
  assert.equal(await page.locator(".tile.warning", { hasText: "Pool web" }).count(), 1);
  assert.equal(await page.locator(".tile.error", { hasText: "The whole cluster" }).count(), 1);
});

test("the examples set no field, and the verdict names a release that a field sets", async (t) => {
  const page = await open(t);
  await press(page, "Try a kOps manifest");
  await verdict(page);
  assert.equal(await field(page, "kOps").inputValue(), "");
  await press(page, "Clear all input");
  await press(page, "See an example");
  assert.doesNotMatch(await verdict(page), /Releases in use|Assumed/);
  assert.equal(await field(page, "hashicorp/google").inputValue(), "");
  await field(page, "hashicorp/google").fill("6.50.0");
  assert.match(await check(page), /From “Releases in use”: hashicorp\/google 6\.50\.0\./);
});

test("state that is chosen with its source under Before is passed over, and not sent", async (t) => {
  const texts = { "main.tf": nodeGroup('"m5.large"'), "terraform.tfstate": state.replace("shop", "hunter2") };
  const folder = makeFolder(t, "old", texts);
  const server = await relay(t);
  const page = await open(t, server);
  await field(page, "Before and after").check();
  await chooseFiles(page, [path.join(folder, "main.tf"), path.join(folder, "terraform.tfstate")], "before");
  await paste(page, nodeGroup('"m6i.large"'));
  assert.match(await check(page), /^Warn: 1 pool replaced.*not read under “Before”: terraform\.tfstate/s);
  assert.ok(server.calls.every(({ body }) => !body.includes("hunter2")));
});

test("two folders get the answer of the command with a base, and what was there before fails nothing", async (t) => {
  const variable = 'variable "type" {}\n';
  const shared = { "nth.yaml": block, "same/main.tf": nodeGroup('"m5.large"', "same") };
  const before = makeFolder(t, "old", {
    ...shared,
    "eks/main.tf": variable + nodeGroup("var.type") + nodeGroup('"m5.large"', "batch"),
    "gone/main.tf": nodeGroup('"m5.large"', "spot"),
  });
  const after = makeFolder(t, "new", {
    ...shared,
    "eks/main.tf": `${variable}\n\n\n\n\n\n${nodeGroup('"m6i.large"')}`,
    "eks/terraform.tfvars": 'type = "m5.large"\n',
  });
  const server = await relay(t);
  const page = await open(t, server);
  await field(page, "Before and after").check();
  await dropFolder(page, after);
  assert.match(await check(page), /^The side “Before” is empty/);
  await dropFolder(page, before, "before");
  await field(page, "kOps").fill("1.33");
  const summary = await check(page);
  assert.match(summary, /^Warn: 2 pools deleted, 1 pool replaced\s.*Findings: 3 warnings/s);
  assert.match(summary, /2 of 3 Terraform roots changed\..*“old” was compared with “new”\./s);

  const flags = ["--format", "json", "--kops-version", "1.33", "--base-dir", before, "."];
  const expected = JSON.parse(plumbline(after, "check", ...flags));
  const essence = ({ findings }, folder) =>
    findings.map(({ rule, existing, fingerprint, location }) => [
      rule,
      existing,
      fingerprint,
      path.join(folder, location.file),
      location.line,
    ]);
  assert.deepEqual(essence(server.lastCheck().reply, "."), essence(expected, "new"));
  const deletions = await page.locator(".code-line.marked:has(+ .finding)", { hasText: "resource" }).allInnerTexts();
  assert.deepEqual(
    deletions.map((line) => line.match(/"(\w+)" \{$/)[1]),
    ["batch", "spot"],
  );

  assert.equal(await page.locator(".finding.error:visible").count(), 0);
  await unfold(page, "There before the change, and failing nothing: 2 findings");
  assert.match(await page.locator(".finding.error:visible").innerText(), /new\/nth\.yaml:3/);
  await audit(page, "existing");
});

test("a refusal and a doubt are drawn, and counted as the command counts them", async (t) => {
  const cluster = (version) => `resource "aws_eks_cluster" "this" {\n  name = "shop"\n  version = "${version}"\n}\n`;
  const before = makeFolder(t, "infra", { "main.tf": cluster("1.30") + nodeGroup('"m5.large"') });
  const after = makeFolder(t, "infra", { "main.tf": cluster("1.33") + nodeGroup("data.aws_ssm_parameter.type.value") });
  const page = await open(t);
  await field(page, "Before and after").check();
  await dropFolder(page, before, "before");
  await dropFolder(page, after);
  const [headline] = (await check(page)).split("\n");
  const lastLine = plumbline(after, "check", "--base-dir", before, ".").trimEnd().split("\n").at(-1);
  assert.deepEqual(headline.replace("Fail: ", "").split(", ").sort(), lastLine.split("; ").at(-1).split(", ").sort());
  assert.deepEqual(await picture(page), ["Cluster shop | The whole cluster | refused | Pool web | may be replaced"]);
});

test("pasted sides are compared, and a harmless change is said to be", async (t) => {
  const page = await open(t);
  await field(page, "Before and after").check();
  await paste(page, nodeGroup('"m5.large"'), "before");
  await paste(page, `# The shop's nodes\n${nodeGroup('"m5.large"')}`);
  assert.match(await check(page), /^Pass: .*sees no disruption/s);
  await audit(page, "harmless");
  await paste(page, nodeGroup('"m6i.large"'));
  assert.doesNotMatch(await check(page), /sees no disruption/);
  assert.deepEqual(await picture(page), ["Cluster shop | Pool web | replaced"]);
  await paste(page, state, "before");
  assert.match(await check(page), /^State and plans are not read under “Before”/);
});
