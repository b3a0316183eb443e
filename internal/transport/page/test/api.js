// The API and Rules tabs.

import assert from "node:assert/strict";
import test from "node:test";
import { audit, open } from "./browser.js";
import { copiedCommands, heading, openTab, press, runInShell, verdict } from "./user.js";

test("every method's example works here, with the copied curl and with the copied grpcurl", async (t) => {
  const page = await open(t);
  await openTab(page, "API");
  await heading(page, "No reply yet");
  const methods = await page.locator("#method option").allInnerTexts();
  assert.equal(methods.length, 11);
  for (const method of methods) {
    await page.getByLabel("Method").selectOption(method);
    await press(page, "Send");
    const reply = JSON.parse(await page.locator("#call-result pre").innerText());
    const [curl, grpcurl] = await copiedCommands(page);
    assert.deepEqual(JSON.parse(runInShell(curl)), reply, method);
    assert.deepEqual(JSON.parse(runInShell(grpcurl)).verdict, reply.verdict, method);
    assert.equal(await page.locator("#call-result .notice").count(), reply.verdict ? 1 : 0, method);
  }

  await page.getByLabel("Request").fill(`{"cloudProvider": "it's $(false)",\n "nodeTerminationHandler": {}}`);
  for (const command of await copiedCommands(page)) {
    assert.match(runInShell(command), /it's \$\(false\)/);
  }
});

test("a reply's verdict says what the method found, and a draft outlasts a look at the example", async (t) => {
  const page = await open(t);
  await openTab(page, "API");
  await page.getByLabel("Method").selectOption("PlanDisruption");
  await press(page, "Send");
  assert.match(await verdict(page), /A cluster or a pool is destroyed and made anew\./);
  await page.getByLabel("Method").selectOption("PlanUpgrade");
  await press(page, "Send");
  assert.match(await verdict(page), /^Pass: the upgrade introduces nothing and fixes 1 error/);
  await audit(page, "call");

  const request = page.getByLabel("Request");
  const example = await request.inputValue();
  await request.fill('{"files": []}');
  await press(page, "Back to the example");
  assert.equal(await request.inputValue(), example);
  await page.getByLabel("Method").selectOption("Check");
  await page.getByLabel("Method").selectOption("PlanUpgrade");
  await press(page, "Back to my draft");
  assert.equal(await request.inputValue(), '{"files": []}');
});

test("searching the rules", async (t) => {
  const page = await open(t);
  await openTab(page, "Rules");
  await page.getByText("nth/aws-only").first().waitFor();
  await page.getByRole("searchbox").fill("draining");
  assert.equal(await page.getByText("nth/aws-only").count(), 0);
  await page.locator(".rule").first().waitFor();
  await audit(page, "rules");
  await page.getByRole("searchbox").fill("InvalidParameterException: The type for cluster update was not provided.");
  await page.locator("details[open]").getByText("eks/provider-incomplete-request").first().waitFor();
  await audit(page, "rule");
  await page.getByRole("searchbox").fill("xyzzy");
  await heading(page, "No rule has those words");
});
