import assert from "node:assert/strict";
import { once } from "node:events";
import http2 from "node:http2";
import test from "node:test";
import { create, toBinary } from "@bufbuild/protobuf";
import { CheckResponseSchema, Code, connect } from "@plumbline-k8s/client";

/** Starts a server from before the base and fingerprints, which answers every call with one waived finding. */
async function serveOld(t) {
  const reply = toBinary(CheckResponseSchema, create(CheckResponseSchema, { findings: [{ waiverReason: "meant" }] }));
  const server = http2.createServer((request, response) => {
    request.resume();
    response.setHeader("content-type", "application/grpc");
    response.addTrailers({ "grpc-status": "0" });
    response.end(Buffer.from([0, 0, 0, 0, reply.length, ...reply]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `127.0.0.1:${server.address().port}`;
}

test("the answer of a server that ignores the base or a fingerprint is refused", async (t) => {
  const client = connect(await serveOld(t));
  t.after(() => client.close());
  const tooOld = { code: Code.Unimplemented, message: /too old/ };
  assert.equal((await client.check({ waivers: [{ reason: "meant" }] })).findings.length, 1);
  await assert.rejects(client.check({ base: {} }), tooOld);
  await assert.rejects(client.checkChange(".", []), tooOld);
  await assert.rejects(client.check({ waivers: [{ fingerprint: "3fa94c07b2e1" }] }), tooOld);
});
