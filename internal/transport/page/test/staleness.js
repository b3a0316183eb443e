// No result is shown for other input than that on screen, and no call lasts for ever.

import assert from "node:assert/strict";
import test from "node:test";
import { audit, open } from "./browser.js";
import { relay, serve } from "./server.js";
import { block, check, field, heading, openTab, paste, press, verdict } from "./user.js";

const harmless = "nodeTerminationHandler: {}\n";
const unchecked = (page) => heading(page, "This input is not checked yet");

test("any edit takes the result away", async (t) => {
  const page = await open(t);
  await paste(page, harmless);
  const edits = [
    () => field(page, "kOps").fill("1.33"),
    () => field(page, "File name").last().fill("nth.yaml"),
    () => paste(page, `${harmless}\n`),
    () => field(page, "Before and after").check(),
  ];
  for (const edit of edits) {
    assert.match(await check(page), /^Pass: /);
    await edit();
    await unchecked(page);
  }
  await audit(page, "unchecked");
  await press(page, "Clear all input");
  await heading(page, "Nothing checked yet");
});

test("an edit ends a call that is in flight", async (t) => {
  const server = await relay(t);
  const page = await open(t, server);
  await paste(page, harmless);
  const held = server.hold("/v1/files:check");
  await press(page, "Check");
  const call = await held;
  await paste(page, block);
  await call.closed;
  await unchecked(page);
});

test("Try again is offered only for the input that failed", async (t) => {
  const server = await relay(t);
  const page = await open(t, server);
  await paste(page, harmless);
  server.hold("/v1/files:check").then((call) => call.cutOff());
  assert.match(await check(page), /^No answer/);
  await audit(page, "no-answer");
  await press(page, "Try again");
  assert.match(await verdict(page), /^Pass: /);

  server.hold("/v1/files:check").then((call) => call.cutOff());
  assert.match(await check(page), /^No answer/);
  await paste(page, block);
  await unchecked(page);
  assert.equal(await page.getByRole("button", { name: "Try again" }).count(), 0);
});

test("a call that hangs can be cancelled, and ends by itself", async (t) => {
  const server = await relay(t);
  const page = await open(t, server);
  await paste(page, harmless);
  const first = server.hold("/v1/files:check");
  await press(page, "Check");
  const call = await first;
  await page.locator(".waiting").evaluate((view) => Promise.all(view.getAnimations().map(({ finished }) => finished)));
  await audit(page, "waiting");
  await press(page, "Cancel");
  await call.closed;
  assert.match(await verdict(page), /^Cancelled/);

  await page.clock.install();
  const second = server.hold("/v1/files:check");
  await press(page, "Try again");
  await second;
  await page.clock.fastForward("02:00");
  assert.match(await verdict(page), /^No answer\s+The server did not answer within 90 seconds\./);
});

test("in the API tab, any edit takes the reply away", async (t) => {
  const page = await open(t);
  await openTab(page, "API");
  const edits = [
    () => page.getByLabel("Request").fill('{"nodeTerminationHandler": {}}'),
    () => press(page, "Back to the example"),
    () => page.getByLabel("Method").selectOption("Check"),
  ];
  for (const edit of edits) {
    await press(page, "Send");
    await verdict(page);
    await edit();
    await heading(page, "No reply yet");
  }
});

test("a refusal names the field, and a server that has gone is said to have", async (t) => {
  const server = await serve(t, "--max-request-size", "64KiB");
  const page = await open(t, server);
  assert.match(await check(page), /^There is nothing to check/);
  await paste(page, block);
  await field(page, "kOps").fill("latest");
  assert.match(await check(page), /The field “kOps” must be one exact release/);
  assert.equal(await page.locator("[aria-invalid=true]").getAttribute("name"), "options.kopsVersion");
  await audit(page, "refused");

  await paste(page, `# ${"x".repeat(70_000)}`);
  assert.match(await check(page), /^That is too large for this server/);
  await server.stop();
  assert.match(await check(page), /^No answer\s+The server could not be reached/);
});
