// A real browser: Debian's Chromium, or with TEST_BROWSER=firefox its Firefox.
// SCREENSHOTS may name a folder for pictures of each state.

import assert from "node:assert/strict";
import path from "node:path";
import { after } from "node:test";
import AxeBuilder from "@axe-core/playwright";
import { chromium, firefox } from "playwright-core";
import { usualServer } from "./server.js";

export const isFirefox = process.env.TEST_BROWSER === "firefox";

// Firefox is driven by WebDriver BiDi. Playwright 1.65 and later need a command of it that Debian's build lacks.
const browser = await (isFirefox
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
      firefoxUserPrefs: { "network.proxy.type": 0, "network.dns.disabled": true },
    })
  : chromium.launch({
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    }));
after(() => browser.close());

export const wide = { width: 1280, height: 860 };
export const phone = { width: 320, height: 640 };

/** Opens the page, and at the test's end requires that it kept its promises. */
export async function open(t, server = usualServer, options = {}) {
  const permissions = isFirefox ? [] : ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: wide, permissions, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (/Content.Security|Trusted/i.test(message.text())) {
      faults.push(message.text());
    }
  });
  page.on("request", (request) => {
    const url = request.url();
    const isOwn = /^(|page\/[\w.-]+|openapi\.json|v1\/[\w:-]+)(#\w+)?$/.test(url.slice(server.url.length));
    if (!url.startsWith(server.url) || !isOwn) {
      faults.push(`a request to ${url}`);
    }
  });
  t.after(async () => {
    const cookies = await context.cookies();
    const stored = await page.evaluate(
      async () => localStorage.length + sessionStorage.length + (await indexedDB.databases()).length,
    );
    await context.close();
    assert.deepEqual({ faults, cookies, stored }, { faults: [], cookies: [], stored: 0 });
  });
  await page.goto(server.url);
  return page;
}

/**
 * Requires that the present state fits a phone. In Chromium it is also held to WCAG 2.2 AA, dark on a phone and light
 * on a wide screen. The markup is the same in Firefox, which can't be told to turn dark.
 */
export async function audit(page, state) {
  const looks = [
    ["dark", phone],
    ["light", wide],
  ];
  for (const [colorScheme, viewport] of looks) {
    await page.setViewportSize(viewport);
    const fits = await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
    if (process.env.SCREENSHOTS) {
      await photograph(page, `${state}-${viewport.width}`);
    }
    assert.ok(fits, `${state} is wider than ${viewport.width}`);
    if (!isFirefox) {
      await page.emulateMedia({ colorScheme });
      assert.deepEqual(await violations(page), [], `${state}, ${colorScheme}`);
    }
  }
}

async function photograph(page, name) {
  for (const colorScheme of isFirefox ? ["light"] : ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const file = path.join(process.env.SCREENSHOTS, `${name}-${isFirefox ? "firefox" : colorScheme}.png`);
    await page.screenshot({ path: file, fullPage: true, caret: "initial" });
  }
}

async function violations(page) {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const report = await new AxeBuilder({ page }).withTags(tags).setLegacyMode().options({ preload: false }).analyze();
  return report.violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 100)).slice(0, 3)}`);
}
