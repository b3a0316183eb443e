// Comparing releases.

import assert from "node:assert/strict";
import test from "node:test";
import { audit, open } from "./browser.js";
import { inRepository } from "./server.js";
import { chooseFiles, field, heading, press, unfold, verdict } from "./user.js";

async function openWithManifest(t) {
  const page = await open(t);
  await chooseFiles(page, inRepository("examples/fleet/kops/shop.yaml"));
  await unfold(page, "Releases to move to");
  return page;
}

/** Presses Enter in the target's field. */
async function compare(page, current, target) {
  await field(page, "kOps").fill(current);
  await field(page, "Target kOps").fill(target);
  await page.keyboard.press("Enter");
  return verdict(page);
}

test("the way between releases is drawn, and what remains at the target is named", async (t) => {
  const page = await openWithManifest(t);
  await field(page, "kOps").fill("1.33.0");
  await unfold(page, "Filter of a planned kOps update");
  await field(page, "Instance groups").fill("nodes");
  await press(page, "Compare releases");
  await heading(page, /^kOps 1\.33\.0 → 1\./);
  const stops = await page.locator(".way > li").allInnerTexts();
  assert.deepEqual(
    stops.slice(0, 5).map((text) => text.match(/^[\d.]+|now|avoid|recommended/g).join(" ")),
    ["1.33.0 now", "1.34.3", "1.35.0 avoid", "1.35.1", "1.36.0 recommended"],
  );
  assert.match(await page.locator(".listing", { hasText: "still has" }).innerText(), /nth\/scheduled-draining-ignored/);
  await audit(page, "upgrade");
});

test("Enter in a target's field compares, and what was not compared is never a pass", async (t) => {
  const page = await openWithManifest(t);
  assert.match(await compare(page, "1.33.0", "1.36.0"), /^Pass: the upgrade introduces nothing and fixes 1 error/);
  assert.match(await compare(page, "1.33.0", "1.29.0"), /^Incomplete: .*A downgrade is not compared\./s);
  assert.match(await page.locator(".remedy").first().innerText(), /run Check with 1\.29\.0 in the field kOps\.$/);
  await audit(page, "downgrade");
  assert.match(await compare(page, "1.33.0", "1.33.0"), /^Nothing was compared: /);
  assert.match(await compare(page, "1.33", "v1.33.0"), /^Nothing was compared: /);
  assert.match(await compare(page, "1.99.0", ""), /^Nothing was compared: .*is newer than/s);
  assert.match(await compare(page, "", ""), /^Incomplete: .*The release of kOps in use is not known/s);
  assert.match(await compare(page, "1.33.0", "1.99.0"), /^Not verified: .*1\.99\.0 is newer than/s);
  assert.match(await page.locator(".way > li").last().innerText(), /does not know what it changes/);
  assert.equal(await page.locator(".notice.pass").count(), 0);
  await audit(page, "unverified");
});
