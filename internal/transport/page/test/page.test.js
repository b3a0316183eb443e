import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import test from "node:test";
import { audit, inRepository, open, serve } from "./browser.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const block = "nodeTerminationHandler:\n  enabled: true\n  enableScheduledEventDraining: false\n";

test("from the example to findings beside their lines, and the way between releases", async (t) => {
  const page = await open(t, await serve(t));
  await audit(page, "empty");
  await press(page, "Check");
  await heading(page, "There is nothing to check");
  await page.reload();
  await press(page, "Try an example");
  await heading(page, /^Fail: /);
  assert.match(await page.locator(".code-line.marked").last().innerText(), /^12\s+enableScheduledEventDraining: false/);
  await audit(page, "findings");

  await page.getByRole("button", { name: "Remove cluster.yaml" }).click();
  await page.locator("#picker").setInputFiles(inRepository("examples/fleet/kops/shop.yaml"));
  await page.getByLabel("kOps", { exact: true }).fill("1.33.0");
  await page.getByText("Filter of a planned kOps update").click();
  await page.getByLabel("Instance groups").fill("nodes");
  await press(page, "Compare releases");
  await heading(page, /^kOps 1\.33\.0 → 1\./);
  const stops = await page.locator(".way > li").allInnerTexts();
  assert.deepEqual(
    stops.slice(0, 5).map((text) => text.match(/^[\d.]+|now|avoid|recommended/g).join(" ")),
    ["1.33.0 now", "1.34.3", "1.35.0 avoid", "1.35.1", "1.36.0 recommended"],
  );
  await audit(page, "upgrade");
});

test("dropped files as people save them, with commands to copy", async (t) => {
  const page = await open(t, await serve(t));
  const plan = JSON.stringify(JSON.parse(readFileSync(inRepository("examples/fleet/eks/plan.json"), "utf8")));
  const files = [
    ["plan.json", [...Buffer.from(plan)]],
    ['a "b".yaml', [...Buffer.from(`\ufeff${block.replaceAll("\n", "\r\n")}`, "utf16le")]],
    ["notes.yaml", [...Buffer.from("a: 1")]],
  ];
  const dataTransfer = await page.evaluateHandle((dropped) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of dropped) {
      transfer.items.add(new File([new Uint8Array(bytes)], name));
    }
    return transfer;
  }, files);
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await press(page, "Check");
  await heading(page, 'a "b".yaml');
  const marked = await page.locator(".code-line.marked").allInnerTexts();
  assert.ok(marked.every((line) => line.length < 220) && marked.some((line) => line.includes("node_role_arn")), String(marked));
  assert.match(marked.at(-1), /^3\s+enableScheduledEventDraining: false$/);
  await page.getByText("Skipped: nothing that Plumbline judges").waitFor();
  await page.getByRole("button", { name: /^Copy: To make the change in place/ }).click();
  assert.match(await clipboard(page), /^aws eks update-cluster-config /);
  await audit(page, "dropped");
});

test("files of one name stay apart, a block stands under its error, and a result says when it is out of date", async (t) => {
  const page = await open(t, await serve(t));
  for (const tool of ["eks", "gke"]) {
    await page.locator("#picker").setInputFiles(inRepository(`examples/fleet/${tool}/plan.json`));
  }
  await press(page, "Check");
  await heading(page, "2/plan.json");
  const [eks, gke] = await page.locator(".listing").allInnerTexts();
  assert.ok(eks.includes("eks/provider-needless-replacement") && !gke.includes("eks/"), gke);
  assert.match(await page.locator(".finding.error", { hasText: "kubelet/permadiff" }).innerText(), /cpu_manager_policy = ""/);

  await page.getByLabel("File name").last().fill("plan.json");
  await heading(page, "This result is out of date");
  await audit(page, "outdated");
  await press(page, "Check");
  await heading(page, "Two files have the same name");
  assert.equal(await page.getByText("This result is out of date", { exact: true }).count(), 0);
});

test("users' text stays text, and the page works by keyboard", async (t) => {
  const page = await open(t, await serve(t));
  const markup = "<img src=x onerror=alert(1)>";
  await page.getByLabel("File name").fill(markup);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.insertText(`nodeTerminationHandler:\n  managedASGTag: 'aws:${markup}'`);
  for (let i = 0; i < 3; i++) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.type("1.33\n");
  await heading(page, markup);
  assert.equal(await page.locator("main img").count(), 0);
  await page.locator("#files-result:focus").getByText(`managedASGTag "aws:${markup}"`).waitFor();
  const remedy = 'Keep "a\\"`kubectl delete ns x`", or run `kops get all -o "yaml"`.';
  assert.deepEqual(await page.evaluate(async (text) => (await import("./page/dom.js")).codeIn(text), remedy), ['kops get all -o "yaml"']);
});

test("waiting, a refusal, and a server that has gone", async (t) => {
  const server = await serve(t, "--max-request-size", "64KiB");
  const page = await open(t, server);
  await page.getByLabel("File content").fill(block);
  await page.getByLabel("kOps", { exact: true }).fill("latest");
  const held = new Promise((resolve) => page.route("**/v1/files:check", resolve, { times: 1 }));
  await press(page, "Check");
  await page.getByText("Checking…").waitFor();
  await audit(page, "waiting");
  await (await held).continue();
  await page.locator("#files-result").getByText("must be one exact release").waitFor();
  assert.equal(await page.locator("[aria-invalid=true]").getAttribute("name"), "kopsVersion");
  await audit(page, "refused");

  await page.getByLabel("File content").fill(`# ${"x".repeat(70_000)}`);
  await press(page, "Check");
  await heading(page, "That is too large for this server");
  await server.stop();
  await press(page, "Check");
  await heading(page, "No answer");
  await audit(page, "unreachable");
});

test("a token is asked for, and every method's example works here, with curl and with grpcurl", async (t) => {
  const folder = mkdtempSync(path.join(tmpdir(), "page"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, "tokens"), "hunter2\n");
  const server = await serve(t, "--token-file", path.join(folder, "tokens"));
  const page = await open(t, server);
  await page.getByRole("link", { name: "API" }).click();
  await page.getByText("This server needs a token.").waitFor();
  await audit(page, "token");
  await page.keyboard.type("wrong\n");
  await page.getByText("The server refused that token.").waitFor();
  await page.keyboard.type("hunter2\n");
  await heading(page, "No reply yet");

  const methods = await page.locator("#method option").allInnerTexts();
  assert.equal(methods.length, 11);
  const env = { ...process.env, PLUMBLINE_TOKEN: "hunter2", no_proxy: "*" };
  for (const method of methods) {
    await page.getByLabel("Method").selectOption(method);
    await press(page, "Send");
    const reply = JSON.parse(await page.locator("#call-result pre").innerText());
    const [curl, grpcurl] = await page.locator("#call-commands pre").allInnerTexts();
    const run = (command) => JSON.parse(execFileSync("sh", ["-c", command], { env, encoding: "utf8" }));
    assert.deepEqual(run(curl), reply, method);
    assert.deepEqual(run(grpcurl.replace("127.0.0.1:50051", server.grpc)).verdict, reply.verdict, method);
    assert.ok(!(curl + grpcurl).includes("hunter2"));
  }
  await audit(page, "call");

  await page.getByLabel("Request").fill(`{"cloudProvider": "it's $(false)",\n "nodeTerminationHandler": {}}`);
  await page.getByRole("button", { name: "Copy: With curl" }).click();
  assert.match(execFileSync("sh", ["-c", await clipboard(page)], { env, encoding: "utf8" }), /it's \$\(false\)/);

  await page.getByLabel("Method").selectOption("PlanDisruption");
  await press(page, "Send");
  await page.locator("#call-result").getByText("A cluster or a pool is destroyed and made anew.").waitFor();
});

test("a change that destroys a pool is counted, for the provider that makes it", async (t) => {
  const page = await open(t, await serve(t));
  const pool = { mode: "managed", type: "aws_eks_node_group", name: "web" };
  const attributes = { cluster_name: "shop", node_group_name: "web", instance_types: ["m5.large"] };
  const state = { version: 4, terraform_version: "1.9.0", lineage: "a", resources: [{ ...pool, instances: [{ attributes }] }] };
  const source = `resource "aws_eks_node_group" "web" {
    cluster_name    = "shop"
    node_group_name = "web"
    instance_types  = ["m6i.large"]
  }`;
  await page.locator("#picker").setInputFiles([
    { name: "main.tf", mimeType: "text/plain", buffer: Buffer.from(source) },
    { name: "terraform.tfstate", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(state)) },
  ]);
  await press(page, "Check");
  await page.locator("#files-result").getByText("Among clusters and pools: 1 replacement.").waitFor();
  await page
    .locator("#files-result")
    .getByText(/^Assumed: hashicorp\/aws [\d.]+\. /)
    .waitFor();
});

test("searching the rules", async (t) => {
  const page = await open(t, await serve(t));
  await page.getByRole("link", { name: "Rules" }).click();
  await page.getByText("nth/aws-only").first().waitFor();
  await page.getByRole("searchbox").fill("draining");
  await page.getByText("nth/aws-only").first().waitFor({ state: "detached" });
  await audit(page, "rules");
  await page.getByRole("searchbox").fill("InvalidParameterException: The type for cluster update was not provided.");
  await page.locator("details[open]").getByText("eks/provider-incomplete-request").first().waitFor();
  await audit(page, "rule");
  for (const id of ["gke/pool-replaced", "gardener/nodes-rolled", "kops/change-refused"]) {
    await page.getByRole("searchbox").fill(id);
    await page.locator("details.rule:first-child > summary").getByText(id).waitFor();
  }
  await page.getByRole("searchbox").fill("xyzzy");
  await heading(page, "No rule has those words");
});
