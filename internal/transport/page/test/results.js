// Findings, their remedies and their fixes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { audit, isFirefox, open, phone, wide } from "./browser.js";
import { inRepository, makeFolder, plumbline } from "./server.js";
import {
  block,
  check,
  chooseFiles,
  chooseFolder,
  field,
  heading,
  isInView,
  paste,
  press,
  unfold,
  verdict,
} from "./user.js";

test("each finding stands under its line", async (t) => {
  const page = await open(t);
  await audit(page, "empty");
  await press(page, "Try a kOps manifest");
  assert.match(await verdict(page), /^Fail: 1 error, 1 warning/);
  const marked = await page.locator(".code-line.marked").last().innerText();
  assert.match(marked, /^13\s+enableScheduledEventDraining: false/);
  await audit(page, "findings");
});

test("dropped files as people save them, with commands to copy", async (t) => {
  const page = await open(t);
  const plan = JSON.stringify(JSON.parse(readFileSync(inRepository("examples/fleet/eks/plan.json"), "utf8")));
  const files = [
    ["plan.json", [...Buffer.from(plan)]],
    ['a "b".yaml', [...Buffer.from(`\ufeff${block.replaceAll("\n", "\r\n")}`, "utf16le")]],
  ];
  await page.evaluate((dropped) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of dropped) {
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
  await check(page);
  await heading(page, 'a "b".yaml');
  const marked = await page.locator(".code-line.marked").allInnerTexts();
  assert.match(marked.join("\n"), /^3\s+enableScheduledEventDraining: false$/m);
  assert.ok(marked.every((line) => line.length < 220) && marked.some((line) => line.includes("node_role_arn")));
  const copy = page.getByRole("button", { name: /^Copy: To make the change in place/ });
  await copy.click();
  await copy.getByText("Copied").waitFor();
  if (!isFirefox) {
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^aws eks update-cluster-config /);
  }
});

test("past 300 findings, a file's card still counts its own, and can show them", async (t) => {
  const texts = Object.fromEntries(Array.from({ length: 301 }, (_, i) => [`${1000 + i}.yaml`, block]));
  const page = await open(t);
  await chooseFolder(page, makeFolder(t, "many", texts));
  await field(page, "kOps").fill("1.33");
  assert.match(await check(page), /^Fail: 301 errors, 301 warnings/);
  const card = page.locator("#files-result > .listing").last();
  assert.match(await card.innerText(), /^many\/1300\.yaml\s+1 error\s+1 warning.*Not shown yet: 2 findings/s);
  await card.locator("button").click();
  assert.equal(await card.locator(".finding").count(), 2);
});

test("a fix is applied, shown as a difference, downloaded as the command makes it, and undone", async (t) => {
  const text = `\ufeff# Größe\r\n${block.replaceAll("\n", "\r\n")}  cpuRequest: 50m\r\n`;
  const folder = makeFolder(t, "infra", { "nth.yaml": text });
  const page = await open(t);
  await chooseFolder(page, folder);
  await field(page, "kOps").fill("1.33");
  await check(page);
  await page.getByRole("button", { name: "Apply fix" }).first().click();
  await heading(page, /^Pass: /);
  const difference = await page.locator(".difference .code-line").allInnerTexts();
  assert.deepEqual(
    difference.map((line) => line.replace(/\s+/, " ")),
    ["3 enabled: true", "− enableScheduledEventDraining: false"],
  );
  await audit(page, "fixed");

  // Playwright does not learn of Firefox's downloads.
  if (!isFirefox) {
    const downloading = page.waitForEvent("download");
    await press(page, "Download infra/nth.yaml");
    const download = await downloading;
    plumbline(folder, "check", "--fix", "--kops-version", "1.33", "nth.yaml");
    assert.equal(download.suggestedFilename(), "nth.yaml");
    assert.deepEqual(readFileSync(await download.path()), readFileSync(path.join(folder, "nth.yaml")));
  }
  await page.getByRole("button", { name: "Undo" }).click();
  await heading(page, /^Fail: /);
});

test("a fix of pasted text changes the text on screen", async (t) => {
  const page = await open(t);
  await paste(page, block);
  await check(page);
  await page.getByRole("button", { name: "Apply fix" }).first().click();
  await heading(page, "Fixed: pasted.yaml");
  assert.equal(await page.locator("#after textarea").inputValue(), "nodeTerminationHandler:\n  enabled: true\n");
});

test("no rule's remedy names a flag of the command, and users' text is left as it is", async (t) => {
  const page = await open(t);
  const reword = (texts) =>
    page.evaluate(async (sentences) => {
      const { prose } = await import("./page/prose.js");
      return sentences.map((sentence) =>
        prose(sentence)
          .map((part) => part.textContent ?? part)
          .join(""),
      );
    }, texts);
  const { rules } = JSON.parse(plumbline(".", "rules", "--format", "json"));
  const help = plumbline(".", "check", "--help") + plumbline(".", "upgrade", "--help");
  // The filter's two flags are those of kOps too.
  const flags = help.match(/(?<=^ +(-\w, )?)--[a-z-]+/gm).filter((flag) => !flag.startsWith("--instance-group"));
  assert.ok(flags.includes("--var-file"));
  const remedies = rules.map(({ example }) => example.remedy.replace(/`(?!plumbline )[^`]*`(?=[\s.,:;)]|$)/g, "CODE"));
  const withFlags = (await reword(remedies)).filter((text) => text.match(/--[a-z-]+/g)?.some((f) => flags.includes(f)));
  assert.deepEqual(withFlags, []);

  const own = 'Keep "a --workspace \\" `plumbline upgrade`", the pool a--var, and `terraform plan --var x`';
  assert.deepEqual(await reword([`${own}, or give --workspace.`]), [
    `${own.replace("`terraform plan --var x`", "terraform plan --var x")}, or give the field Workspace.`,
  ]);
});

test("users' text stays text, and the page works by keyboard", async (t) => {
  const page = await open(t);
  const markup = "<img src=x onerror=alert(1)>";
  await field(page, "File name").last().fill(markup);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.insertText(`nodeTerminationHandler:\n  managedASGTag: 'aws:${markup}'`);
  for (let i = 0; i < 4; i++) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.type("1.33\n");
  await heading(page, markup);
  assert.equal(await page.locator("main img").count(), 0);
  await page.locator("#files-result:focus").getByText(`managedASGTag "aws:${markup}"`).waitFor();
});

test("the verdict is in view after a check, and no tab breaks inside a word", async (t) => {
  const page = await open(t);
  await chooseFiles(page, inRepository("examples/fleet/kops/shop.yaml"));
  await field(page, "kOps").fill("1.33");
  for (const title of ["Terraform's variables", "Releases to move to", "Filter of", "Gardener's timeouts"]) {
    await unfold(page, title);
  }
  for (const viewport of [wide, phone]) {
    await page.setViewportSize(viewport);
    await field(page, "Longest suspension").focus();
    await check(page);
    assert.ok(await isInView(page.getByRole("heading", { name: /^Fail: / })), `at ${viewport.width}`);
  }
  const lineCounts = await page.locator("nav a").evaluateAll((tabs) =>
    tabs.map((tab) => {
      const range = document.createRange();
      range.selectNodeContents(tab);
      return range.getClientRects().length;
    }),
  );
  assert.deepEqual(lineCounts, [1, 1, 1]);
});
