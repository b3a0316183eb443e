// What leaves the machine. The command and the other clients replay the same cases.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import dns from "node:dns";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import test from "node:test";
import { Code, connect, Severity, toJson } from "@plumbline-k8s/client";
import { inRepository, serve } from "./servers.js";

const cases = JSON.parse(readFileSync(inRepository("testdata/walk.json"), "utf8"));
assert.ok(cases.length > 0);
process.chdir(inRepository("testdata/walk"));

async function startRecorder(t, greedy) {
  const folder = mkdtempSync(path.join(tmpdir(), "recorder"));
  t.after(() => rmSync(folder, { recursive: true }));
  const record = path.join(folder, "record");
  const child = spawn(process.env.TEST_RECORDER, [`-greedy=${greedy}`, record]);
  t.after(() => child.stdin.end());
  const [address] = await once(createInterface(child.stdout), "line");
  const lines = () => readFileSync(record, "utf8").trim().split("\n");
  return { address, arrivals: () => lines().map((line) => JSON.parse(line)) };
}

const sortedSet = (values) => [...new Set(values)].sort();
const namesOf = (files) => sortedSet(files.map((file) => file.name));

for (const { name, paths, options, greedy = false, base, ...want } of cases) {
  test(`only what a check needs arrives: ${name}`, async (t) => {
    const recorder = await startRecorder(t, greedy);
    const warnings = t.mock.method(process, "emitWarning", () => {}).mock;
    const client = connect(recorder.address);
    const reply = await (base ? client.checkChange(base, paths, options) : client.checkPaths(paths, options));

    for (const file of recorder.arrivals()) {
      assert.ok([file.name, `testdata/walk/${file.name}`].includes(file.repositoryPath), file.repositoryPath);
    }
    const arrivals = recorder.arrivals().filter(({ data }) => data !== null);
    for (const { data } of arrivals) {
      assert.doesNotMatch(Buffer.from(data, "base64").toString().replaceAll("\0", ""), /hunter2/);
    }
    const sends = namesOf(arrivals.filter(({ part }) => part === "files" || !base));
    const loud = reply.findings.filter(({ severity }) => severity > Severity.INFO);
    const got = {
      sends,
      baseSends: namesOf(arrivals.filter(({ part }) => part === "base")),
      unchanged: namesOf(recorder.arrivals().filter(({ unchanged }) => unchanged)),
      lists: sortedSet(reply.files.map((file) => file.name).filter((listed) => !sends.includes(listed))),
      verdict: toJson(reply).verdict,
      findings: sortedSet(loud.map(({ location }) => `${location.file}:${location.line}`)),
      warns: warnings.callCount() > 0,
    };
    assert.deepEqual(got, { baseSends: [], unchanged: [], ...want });
  });
}

test("files go in clear only to loopback", async (t) => {
  const port = (await serve(t)).grpc.split(":")[1];
  const lookup = t.mock.method(dns.promises, "lookup", async () => [{ address: "127.0.0.1", family: 4 }]).mock;
  const request = { files: [{ name: "nth.yaml", text: "nodeTerminationHandler: {}" }] };
  const client = connect(`plumbline.test:${port}`);
  for (const call of [client.check, client.planUpgrade, client.listNeededFiles]) {
    await assert.rejects(call(request), { code: Code.FailedPrecondition, message: /cleartextFiles/ });
  }
  await assert.rejects(client.checkPaths(["sound"]), { code: Code.FailedPrecondition });
  await assert.rejects(client.check({ base: request }), { code: Code.FailedPrecondition });
  assert.equal(lookup.callCount(), 0);
  assert.ok((await client.validateNTH({})).valid);
  assert.equal((await connect(`plumbline.test:${port}`, { cleartextFiles: true }).check(request)).subjects.length, 1);
});

test("a base that cannot be used is refused", async (t) => {
  const client = connect((await serve(t)).grpc);
  await assert.rejects(client.checkChange("missing", ["sound"]), { code: "ENOENT" });
  await assert.rejects(client.checkChange("", ["sound"]), /empty/);
  await assert.rejects(client.checkChange("../walk-base", ["../samples"]), /outside/);
});
