// The tests run against the installed tarball and the real binary; .ci/clients.sh sets both up.

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";

export const inRepository = (...parts) => path.join(process.env.TEST_REPOSITORY, ...parts);
export const credential = (name) => path.join(process.env.TEST_CREDENTIALS, name);

/** Runs a server until the test ends. */
export async function serve(t, address = "127.0.0.1:0", ...flags) {
  const args = ["serve", "--grpc-addr", address, "--http-addr", "127.0.0.1:0", ...flags];
  const child = spawn(process.env.TEST_BINARY, args, { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  const stop = (signal) => child.kill(signal) && exited;
  t.after(() => stop("SIGKILL"));
  const [line] = await once(createInterface(child.stderr), "line");
  const { grpc, http } = JSON.parse(line);
  const metrics = async () => (await fetch(`http://${http}/metrics`)).text();
  const hasAnswered = async () => (await metrics()).includes('plumbline_calls_total{code="OK"');
  return { grpc, stop, metrics, hasAnswered };
}
