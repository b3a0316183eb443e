// Tokens, TLS and client certificates.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { audit, isFirefox, open } from "./browser.js";
import { makeFolder, serve } from "./server.js";
import { block, check, copiedCommands, field, heading, openTab, paste, press, runInShell, verdict } from "./user.js";

const tokenFile = (t) => path.join(makeFolder(t, "secrets", { tokens: "hunter2\n" }), "tokens");
const focusedId = (page) => page.evaluate(() => document.activeElement.id);

async function typeToken(page, token) {
  await page.locator("input[type=password]:focus").waitFor();
  await page.keyboard.type(`${token}\n`);
}

/** Returns the files of a self-signed certificate, which is its own authority. */
function makeCertificate(t, name) {
  const folder = makeFolder(t, name, {});
  const files = { cert: path.join(folder, "cert.pem"), key: path.join(folder, "key.pem") };
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", files.key];
  const subject = ["-subj", `/CN=${name}`, "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", ["req", "-x509", ...key, ...subject, "-out", files.cert], { stdio: "pipe" });
  return files;
}

async function serveWithCertificates(t, ...flags) {
  const own = makeCertificate(t, "server");
  const client = makeCertificate(t, "client");
  const server = await serve(t, "--tls-cert", own.cert, "--tls-key", own.key, "--tls-client-ca", client.cert, ...flags);
  return { ...server, own, client };
}

test("a token is asked for in place of the result, and an edit meanwhile takes the question away", async (t) => {
  const page = await open(t, await serve(t, "--token-file", tokenFile(t)));
  await paste(page, "nodeTerminationHandler: {}\n");
  assert.match(await check(page), /^This server needs a token/);
  await audit(page, "token");
  await paste(page, block);
  await field(page, "kOps").fill("1.33");
  assert.equal(await field(page, "Token").count(), 0);
  await check(page);
  await typeToken(page, "wrong");
  await heading(page, "The server refused that token");
  await typeToken(page, " hunter2 ");
  await heading(page, /^Fail: /);
  assert.equal(await focusedId(page), "files-result");
});

test("a token that is revoked during a search does not take the typing", async (t) => {
  const tokens = tokenFile(t);
  const server = await serve(t, "--token-file", tokens);
  const page = await open(t, server);
  await openTab(page, "Rules");
  await field(page, "Token").fill("hunter2");
  await press(page, "Use token");
  await page.locator(".rule").first().waitFor();
  assert.equal(await focusedId(page), "query");

  writeFileSync(tokens, "another\n");
  const headers = { Authorization: "Bearer hunter2" };
  while ((await fetch(`${server.url}openapi.json`, { method: "HEAD", headers })).ok) {
    await setTimeout(100);
  }
  await page.keyboard.type("drain");
  await heading(page, "The server refused that token");
  await page.keyboard.type("ing");
  assert.equal(await page.getByRole("searchbox").inputValue(), "draining");
});

test("a server that needs a client certificate says so, and asks for no token", async (t) => {
  for (const flags of [[], ["--token-file", tokenFile(t)]]) {
    const page = await open(t, await serveWithCertificates(t, ...flags), { ignoreHTTPSErrors: true });
    await paste(page, block);
    assert.match(await check(page), /^This server needs a client certificate/);
    assert.equal(await field(page, "Token").count(), 0);
    if (flags.length === 0) {
      await audit(page, "certificate");
    }
  }
});

const skip = isFirefox && "Playwright can give a client certificate only to Chromium";

test("with a client certificate and a token, the page and the copied commands work over TLS", { skip }, async (t) => {
  const server = await serveWithCertificates(t, "--token-file", tokenFile(t));
  const { cert: certPath, key: keyPath } = server.client;
  const clientCertificates = [{ origin: new URL(server.url).origin, certPath, keyPath }];
  const page = await open(t, server, { ignoreHTTPSErrors: true, clientCertificates });
  await openTab(page, "API");
  await typeToken(page, "hunter2");
  await page.getByLabel("The server's certificate is from a private authority").check();
  await press(page, "Send");
  await verdict(page);
  await audit(page, "commands");

  const reply = JSON.parse(await page.locator("#call-result pre").innerText());
  const variables = {
    PLUMBLINE_TOKEN: "hunter2",
    PLUMBLINE_CLIENT_CERT: certPath,
    PLUMBLINE_CLIENT_KEY: keyPath,
    PLUMBLINE_SERVER_CA: server.own.cert,
  };
  assert.deepEqual(await page.locator("#call-commands > p code").allInnerTexts(), Object.keys(variables));
  const commands = await copiedCommands(page);
  assert.deepEqual(
    commands.map((command) => JSON.parse(runInShell(command, variables)).verdict),
    [reply.verdict, reply.verdict],
  );
  assert.doesNotMatch(commands.join(), /hunter2/);
});
