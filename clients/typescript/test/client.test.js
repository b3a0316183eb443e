import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import dns from "node:dns";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import test from "node:test";
import { promisify } from "node:util";
import * as plumbline from "@plumbline-k8s/client";
import { credential, inRepository, serve } from "./servers.js";

const { Code, connect } = plumbline;

test("errors carry code and field", async (t) => {
  const client = connect((await serve(t)).grpc);
  const error = await client.validateNTH({ kopsVersion: "1.34" }).catch((thrown) => thrown);
  assert.ok(error instanceof plumbline.PlumblineError);
  assert.deepEqual([error.code, error.field], [Code.InvalidArgument, "kopsVersion"]);
  await assert.rejects(client.listRules({}, { signal: AbortSignal.abort() }), { code: Code.Canceled });
  const slow = { files: [{ content: { case: "text", value: "- a\n".repeat(500_000) } }] };
  await assert.rejects(client.check(slow, { timeoutMs: 1 }), { code: Code.DeadlineExceeded });
});

test("decideAll splits by count and size", async (t) => {
  const client = connect((await serve(t)).grpc);
  for (const [count, padding] of [
    [0, 0],
    [10_001, 0],
    [14, 5 << 20],
  ]) {
    const versions = Array.from({ length: count }, (_, i) => `${i}${"x".repeat(padding)}`);
    const requests = versions.map((version) => ({
      request: { case: "nth", value: { nodeTerminationHandler: { version } } },
    }));
    const decisions = await client.decideAll(requests);
    assert.equal(decisions.length, count);
    assert.ok(decisions.every(({ result }, i) => result.value.effective.version === versions[i]));
  }
});

test("checkPaths", async (t) => {
  const client = connect((await serve(t)).grpc);
  const fleet = await client.checkPaths([inRepository("examples/fleet")], {
    kopsVersion: "1.33.0",
    instanceGroups: ["nodes"],
    terraform: { mode: "TERRAFORM_MODE_OFF" },
  });
  assert.equal(fleet.findings.filter(({ severity }) => severity === plumbline.Severity.ERROR).length, 5);
  assert.equal((await client.checkPaths([inRepository("examples/fleet/gke/plan.json")])).subjects[0].release, "5.38.0");
  await assert.rejects(client.checkPaths(["missing.yaml"]), { code: "ENOENT" });
});

test("planUpgradePaths", async (t) => {
  const client = connect((await serve(t)).grpc);
  const paths = [inRepository("examples/fleet/kops")];
  const { upgrades } = await client.planUpgradePaths(paths, { kopsVersion: "1.33" }, { kopsVersion: "1.36" });
  assert.deepEqual([upgrades.length, upgrades[0].target, upgrades[0].recommended], [1, "1.36", "1.36.0"]);
});

test("a machine request carries the namespace and the method", async (t) => {
  const status = { currentStatus: { phase: "Unknown", lastUpdateTime: "2020-01-01T00:00:00Z" } };
  const node = { metadata: { name: "n", annotations: { "node.machine.sapcloud.io/disable-health-timeout": "true" } } };
  const request = plumbline.machineRequest(
    { metadata: { name: "m", namespace: "shoot--a" }, status },
    { node, maintenanceMethod: plumbline.MaintenanceMethod.RENEW },
  );
  const { maintenance } = await connect((await serve(t)).grpc).evaluateMachineHealth(request);
  assert.match(maintenance.due.command, / m -n shoot--a /);
});

test("keys as kOps spells them are read, and an unknown one is refused", async (t) => {
  const client = connect((await serve(t)).grpc);
  const nodeTerminationHandler = { enableSQSTerminationDraining: false, managedASGTag: "team" };
  const [decision] = await client.decideAll([{ nth: { nodeTerminationHandler } }]);
  const { mode, effective } = plumbline.toJson(decision).nth;
  assert.deepEqual([mode, effective.managedASGTag], ["NTH_MODE_IMDS", "team"]);
  for (const [call, message] of [
    [() => client.validateNTH({ nodeTerminationHandler: { enabeld: false } }), /nodeTerminationHandler.enabeld is not/],
    [() => client.validateNTH({ kopsVersion: "1.33", kops_version: "1.28" }), /twice/],
    [() => client.decideAll([{ request: { case: "nth", value: { kops: "1.33" } } }]), /nth.kops is not/],
    [() => client.checkPaths([], { kopsVerison: "1.33" }), /kopsVerison is not/],
    [async () => plumbline.eksRequest({ name: "shop" }, { compute: {} }), /compute is not/],
  ]) {
    await assert.rejects(call, { name: "TypeError", message });
  }
});

test("a walk lists links and leaves out caches", async (t) => {
  const folder = mkdtempSync(path.join(tmpdir(), "walk"));
  t.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(path.join(folder, ".terragrunt-cache"));
  writeFileSync(path.join(folder, ".terragrunt-cache", "plan.json"), "");
  symlinkSync(inRepository("examples/fleet"), path.join(folder, "fleet"));
  symlinkSync("nothing", path.join(folder, "gone"));
  const { files } = await connect((await serve(t)).grpc).checkPaths([folder]);
  assert.deepEqual(
    files.map(({ detail }) => detail),
    ["a symbolic link to a folder; name it to have it checked", "a symbolic link that leads nowhere"],
  );
});

test("a busy server is tried again, but not with an oversized request", async (t) => {
  const server = await serve(t, "127.0.0.1:0", "--max-in-flight", "1", "--max-request-size", "1MiB");
  const client = connect(server.grpc);
  const check = (value) => client.check({ files: [{ content: { case: "text", value } }] });
  for (let round = 0; round < 8; round++) {
    // Enough refused uploads to pass Node's default limit on a connection's memory.
    await Promise.all([1, 2, 3, 4].map(() => check("# a\n".repeat(200_000))));
  }
  await assert.rejects(check(" ".repeat(2 << 20)), /max-request-size/);
  assert.match(await server.metrics(), /refusals_total\{limit="max-in-flight"\}/);
  assert.match(await server.metrics(), /refusals_total\{limit="max-request-size"\} 1\n/);
});

test("requests from plain objects", async (t) => {
  const client = connect((await serve(t)).grpc);
  const machine = {
    metadata: { name: "m", annotations: { "kubectl.kubernetes.io/last-applied-configuration": "hunter2" } },
    status: { currentStatus: { phase: "Unknown", lastUpdateTime: new Date(0) } },
  };
  const node = {
    kind: "Node",
    metadata: { name: "n", uid: "1" },
    status: { conditions: [{ type: "Ready", status: true }] },
  };
  const health = plumbline.machineRequest(machine, { node, siblings: [machine] });
  assert.deepEqual([health.machine.metadata.annotations, health.siblings[0].phase], [{}, "Unknown"]);
  assert.equal((await client.evaluateMachineHealth(health)).phase, "Running");
  await assert.rejects(client.evaluateMachineHealth(plumbline.machineRequest(machine, {})), { field: "node" });
  assert.throws(() => plumbline.machineRequest(machine, { node: { body: node } }), /not a Node/);

  const description = JSON.parse(readFileSync(inRepository("testdata/samples/eks/describe-cluster-auto.json")));
  const plan = await client.planEKSComputeConfigUpdate(plumbline.eksRequest(description, {}));
  assert.equal(plan.steps[0].kind, plumbline.EKSStepKind.EKS_STEP_KIND_DISABLE_AUTO_MODE);

  const pool = { name: "p", config: { metadata: "hunter2", kubeletConfig: { podPidsLimit: "4096" } } };
  const kubelet = plumbline.kubeletRequest({ pod_pids_limit: 4096 }, pool);
  assert.doesNotMatch(JSON.stringify(kubelet), /hunter2/);
  assert.equal((await client.normalizeKubeletConfig(kubelet)).action, plumbline.KubeletAction.NO_OP);
});

test("a disruption, alone and in a batch", async (t) => {
  const client = connect((await serve(t)).grpc);
  const request = {
    kind: "InstanceGroup",
    before: { spec: { machineType: "m6i.large" } },
    after: { spec: { machineType: "m7i.large" } },
  };
  const reply = await client.planDisruption(request);
  assert.equal(reply.effect, plumbline.Effect.ROLL);
  const [decision] = await client.decideAll([{ disruption: request }]);
  assert.deepEqual(plumbline.toJson(decision).disruption, plumbline.toJson(reply));

  const unquoted = { kind: "Shoot", after: { spec: { kubernetes: { version: 1.3 } } } };
  await assert.rejects(client.planDisruption(unquoted), { field: "after.spec.kubernetes.version" });
});

test("TLS, a client certificate and a token", async (t) => {
  const [caFile, certFile, keyFile, tokens] = ["ca.crt", "own.crt", "own.key", "tokens"].map(credential);
  const flags = ["--tls-cert", certFile, "--tls-key", keyFile, "--tls-client-ca", caFile, "--token-file", tokens];
  const address = (await serve(t, "127.0.0.1:0", ...flags)).grpc.replace("127.0.0.1", "localhost");
  assert.ok(
    (await connect(address, { caFile, certFile, keyFile, token: "test-token" }).listRules({})).rules.length > 0,
  );
  for (const partial of [{ token: "test-token" }, { certFile, keyFile }]) {
    await assert.rejects(connect(address, { caFile, ...partial }).listRules({}), { code: Code.Unauthenticated });
  }
  await assert.rejects(connect(address, { tls: true, timeoutMs: 500 }).listRules({}), /certificate/);
});

test("a token goes in clear only to loopback", () => {
  // A client connects on its first call, so nothing is sent to any of these.
  for (const address of ["plumbline.invalid:1", "localhost.invalid:1", "127.0.0.1.invalid:1"]) {
    assert.throws(() => connect(address, { token: "t" }), /in clear/);
  }
  assert.ok(connect("plumbline.invalid:1", { token: "t", cleartextToken: true }));
  assert.ok(connect("[::1]:1", { token: "t" }));
});

test("balances over a name's addresses, and survives a stop, a kill and a restart", async (t) => {
  const first = await serve(t, "127.0.0.2:0");
  const port = first.grpc.split(":")[1];
  const second = await serve(t, `127.0.0.3:${port}`);
  t.mock.method(dns.promises, "lookup", async () =>
    ["127.0.0.2", "127.0.0.3"].map((address) => ({ address, family: 4 })),
  );
  const client = connect(`plumbline.test:${port}`);
  const load = () =>
    Promise.all(
      Array.from({ length: 8 }, async () => {
        for (let i = 0; i < 50; i++) {
          assert.ok((await client.validateNTH({})).valid);
        }
      }),
    );
  await load();
  assert.ok((await first.hasAnswered()) && (await second.hasAnswered()));
  await Promise.all([load(), first.stop("SIGTERM")]);
  const [, restarted] = await Promise.all([load(), second.stop("SIGKILL").then(() => serve(t, first.grpc))]);
  await restarted.stop("SIGKILL");
  await assert.rejects(client.validateNTH({}), { code: Code.Unavailable });
});

test("the snippets of the docs", async (t) => {
  const { grpc } = await serve(t);
  const page = readFileSync(inRepository("docs/clients.md"), "utf8");
  const snippets = [...page.matchAll(/```ts\n(.*?)```\n\n```text\n(.*?)```/gs)];
  assert.ok(snippets.length > 0 && snippets.length === page.split("```ts").length - 1);
  for (const [, code, output] of snippets) {
    writeFileSync("snippet.js", code.replaceAll("localhost:50051", grpc));
    const { stdout } = await promisify(execFile)(process.execPath, [path.resolve("snippet.js")], {
      cwd: inRepository(),
    });
    assert.equal(stdout, output);
  }
});
