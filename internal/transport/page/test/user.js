// What a user does with the page.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { isFirefox } from "./browser.js";

/** kOps before 1.36 refuses it. */
export const block = "nodeTerminationHandler:\n  enabled: true\n  enableScheduledEventDraining: false\n";

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
export const field = (page, label) => page.getByLabel(label, { exact: true });
export const unfold = (page, title) => page.locator("summary", { hasText: title }).click();
export const openTab = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();
export const paste = (page, text, side = "after") => page.locator(`#${side} textarea`).last().fill(text);
export const names = (page) => page.locator("#after li input").evaluateAll((all) => all.map(({ value }) => value));

/** Waits for the result, and returns the text of its first part. */
export const verdict = (page) => page.locator(".result:visible > .notice:first-child").innerText();

export async function check(page) {
  await press(page, "Check");
  return verdict(page);
}

export function chooseFiles(page, files, side = "after") {
  return page.locator(`#${side} input[type=file][multiple]`).setInputFiles(files);
}

/** Playwright can't give Firefox a folder, so there the picker gets files that are made to look as if from one. */
export async function chooseFolder(page, folder, side = "after") {
  const picker = page.locator(`#${side} input[webkitdirectory]`);
  if (!isFirefox) {
    await picker.setInputFiles(folder);
    return;
  }
  const files = readdirSync(folder, { recursive: true })
    .filter((name) => statSync(path.join(folder, name)).isFile())
    .map((name) => [`${path.basename(folder)}/${name}`, [...readFileSync(path.join(folder, name))]]);
  await picker.evaluate((input, contents) => {
    const transfer = new DataTransfer();
    for (const [value, bytes] of contents) {
      const file = new File([new Uint8Array(bytes)], value.split("/").at(-1));
      transfer.items.add(Object.defineProperty(file, "webkitRelativePath", { value }));
    }
    input.files = transfer.files;
    input.dispatchEvent(new Event("change"));
  }, files);
}

/** Drops a folder as a file manager does. Only Chromium can be made to, so in Firefox it is chosen. */
export async function dropFolder(page, folder, side = "after") {
  if (isFirefox) {
    await chooseFolder(page, folder, side);
    return;
  }
  const zone = page.locator(`#${side} .drop`);
  await zone.evaluate((target) => target.scrollIntoView({ block: "center" }));
  const { x, y } = await zone.boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: x + 10, y: y + 10, data });
  }
  await page.locator(`#${side}`).getByText("A folder with").last().waitFor();
}

export function isInView(locator) {
  return locator.evaluate((element) => {
    const { top, bottom, left } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight && element.contains(document.elementFromPoint(left + 2, top + 2));
  });
}

/** Returns the API tab's curl and grpcurl. */
export const copiedCommands = (page) => page.locator("#call-commands pre").allInnerTexts();

export function runInShell(command, variables = {}) {
  const env = { ...process.env, no_proxy: "*", ...variables };
  return execFileSync("sh", ["-c", command], { env, encoding: "utf8" });
}
