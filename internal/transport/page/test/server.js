// A real server. TEST_BINARY is the plumbline command.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const inRepository = (name) => fileURLToPath(new URL(`../../../../${name}`, import.meta.url));

/** Makes a folder of that name with some texts, by their paths, and returns its path. */
export function makeFolder(t, name, texts) {
  const parent = mkdtempSync(path.join(tmpdir(), "page"));
  t.after(() => rmSync(parent, { recursive: true }));
  mkdirSync(path.join(parent, name));
  for (const [file, text] of Object.entries(texts)) {
    mkdirSync(path.dirname(path.join(parent, name, file)), { recursive: true });
    writeFileSync(path.join(parent, name, file), text);
  }
  return path.join(parent, name);
}

/** Returns what the command prints. */
export function plumbline(cwd, ...args) {
  return spawnSync(process.env.TEST_BINARY, args, { cwd, encoding: "utf8" }).stdout;
}

/** Starts a server that lasts as long as a test. */
export async function serve(t, ...flags) {
  const addresses = ["--grpc-addr", "127.0.0.1:0", "--http-addr", "127.0.0.1:0"];
  const server = spawn(process.env.TEST_BINARY, ["serve", ...addresses, ...flags]);
  const exited = once(server, "exit");
  const stop = () => {
    server.kill("SIGKILL");
    return exited;
  };
  t.after(stop);
  for await (const line of createInterface({ input: server.stderr })) {
    const { msg, http: address, grpc, tls } = JSON.parse(line);
    if (msg === "serving") {
      server.stderr.resume(); // a full pipe would stop the server
      return { url: `${tls ? "https" : "http"}://${address}/`, grpc, stop };
    }
  }
  throw new Error("the server did not start");
}

export const usualServer = await serve({ after });

/** Stands in front of a server, so that a test can read the calls, hold one back or cut it off, in any browser. */
export async function relay(t, server = usualServer) {
  const calls = [];
  const waiting = new Map();
  const listener = http.createServer(async (request, response) => {
    const body = await buffer(request);
    const pass = async () => {
      const { method, headers } = request;
      const [reply] = await once(
        http.request(new URL(request.url, server.url), { method, headers }).end(body),
        "response",
      );
      const replyBody = await buffer(reply);
      calls.push({ path: request.url, body: body.toString(), reply: replyBody.toString() });
      response.writeHead(reply.statusCode, reply.headers).end(replyBody);
    };
    const cutOff = () => response.writeHead(200).end('{"verdict": "VERDICT_PASS", "fin');
    const take = waiting.get(request.url) ?? ((call) => call.pass());
    waiting.delete(request.url);
    take({ pass, cutOff, closed: new Promise((resolve) => response.on("close", resolve)) });
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => listener.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${listener.address().port}/`,
    calls,
    /** Resolves to the next call of a route, which then waits. */
    hold: (route) => new Promise((resolve) => waiting.set(route, resolve)),
    lastCheck() {
      const { body, reply } = calls.findLast((call) => call.path === "/v1/files:check");
      return { request: JSON.parse(body), reply: JSON.parse(reply) };
    },
  };
}
