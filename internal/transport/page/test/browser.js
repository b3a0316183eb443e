// A real server and a real Chromium. TEST_BINARY is the plumbline command; SCREENSHOTS may name a folder for a picture of each state.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { chromium } from "playwright-core";

export const inRepository = (name) => fileURLToPath(new URL(`../../../../${name}`, import.meta.url));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
after(() => browser.close());

export async function serve(t, ...flags) {
  const server = spawn(process.env.TEST_BINARY, ["serve", "--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0", ...flags]);
  const exited = once(server, "exit");
  const stop = () => {
    server.kill("SIGKILL");
    return exited;
  };
  t.after(stop);
  for await (const line of createInterface({ input: server.stderr })) {
    const { msg, http, grpc } = JSON.parse(line);
    if (msg === "serving") {
      return { url: `http://${http}/`, grpc, stop };
    }
  }
  throw new Error("the server did not start");
}

/** Opens the page, and at the test's end requires that it kept its promises. */
export async function open(t, server) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, permissions: ["clipboard-read", "clipboard-write"] });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security|Trusted/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(server.url) || !/^(|page\/[\w.-]+|openapi\.json|v1\/[\w:-]+)(#\w+)?$/.test(url.slice(server.url.length))) {
      faults.push(`a request to ${url}`);
    }
  });
  t.after(async () => {
    const { cookies, origins } = await context.storageState({ indexedDB: true });
    const inSession = await page.evaluate(() => sessionStorage.length);
    await context.close();
    assert.deepEqual({ faults, cookies, origins, inSession }, { faults: [], cookies: [], origins: [], inSession: 0 });
  });
  await page.goto(server.url);
  return page;
}

/** Holds the present state to WCAG 2.2 AA, light on a wide screen and dark on a narrow one. */
export async function audit(page, state) {
  for (const [colorScheme, width] of [
    ["dark", 360],
    ["light", 1280],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 860 });
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${state}-${colorScheme}.png`), fullPage: true, caret: "initial" });
    }
    const axe = new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]);
    const { violations } = await axe.setLegacyMode().options({ preload: false }).analyze();
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 100)).slice(0, 3)}`);
    assert.deepEqual(found, [], `${state}, ${colorScheme}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${state} is wider than ${width}`);
  }
}
