import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { fromJson } from "@bufbuild/protobuf";
import { Code, connect, DecisionService, toJson } from "@plumbline-k8s/client";
import { serve } from "./servers.js";

const cases = readFileSync(process.env.TEST_CASES, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** Cuts a reply down to the keys that a case names; null is absent. */
function subset(got, want) {
  if (Array.isArray(got) && Array.isArray(want)) {
    return got.map((item, i) => subset(item, want[i]));
  }
  if (got && want && typeof want === "object") {
    return Object.fromEntries(Object.keys(want).map((key) => [key, subset(got[key], want[key])]));
  }
  return got ?? null;
}

test("every case", async (t) => {
  const client = connect((await serve(t)).grpc);
  assert.ok(cases.length >= 580);
  // As protobuf-es shapes a request, and as plain JSON.
  for (const [c, asJson] of cases.flatMap((c) => [
    [c, false],
    [c, true],
  ])) {
    const method = DecisionService.methods.find(({ name }) => name === c.rpc);
    const call = client[method.localName](asJson ? c.request : fromJson(method.input, c.request));
    if (c.error) {
      await assert.rejects(call, { name: "PlumblineError", code: Code.InvalidArgument, field: /./ }, c.name);
      continue;
    }
    const reply = JSON.parse(JSON.stringify(toJson(await call)));
    const upgraded = (reply.upgrades ?? []).flatMap((upgrade) => upgrade.findings.map(({ finding }) => finding));
    const findings = [...reply.findings, ...upgraded];
    const loud = findings.filter(({ severity }) => severity !== "SEVERITY_INFO").map(({ rule }) => rule);
    assert.deepEqual(subset(reply, c.expect ?? {}), c.expect ?? {}, c.name);
    assert.deepEqual(new Set(loud), new Set(c.rules ?? loud), c.name);
    assert.ok(!(c.effectNot ?? []).includes(reply.effect), c.name);
    const fired = (id) => findings.some(({ rule }) => rule === id);
    assert.ok((c.fires ?? []).every(fired) && !(c.silent ?? []).some(fired), c.name);
  }
});
