// Starts Mosquitto as a relay for the live table.
import { spawn } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** @type {(port: number, host: string) => Promise<boolean>} */
const answers = (port, host) =>
  new Promise((resolve) => {
    const socket = connect(port, host, () => resolve(Boolean(socket.end())));
    socket.on("error", () => resolve(false));
  });

/**
 * Resolves once it listens, to a function that stops it. It keeps nothing on disk.
 * @param {string} host
 * @param {number} port
 * @param {string[]} [settings] Further lines of its configuration.
 * @returns {Promise<() => Promise<void>>}
 */
export async function startBroker(host, port, settings = ["allow_anonymous true"]) {
  const reachable = host === "0.0.0.0" ? "127.0.0.1" : host;
  if (await answers(port, reachable)) throw new Error(`Port ${port} is in use.`);
  const folder = mkdtempSync(join(tmpdir(), "houserules-"));
  // Started by root, it runs as a user of its own.
  if (process.getuid?.() === 0) chmodSync(folder, 0o777);
  const file = join(folder, "mosquitto.conf");
  const lines = [
    "log_type error",
    "set_tcp_nodelay true",
    "max_packet_size 1000000",
    ...settings,
    // Mosquitto 2.0 will not start on WebSockets alone.
    `listener 0 ${join(folder, "socket")}`,
    `listener ${port} ${host}`,
    "protocol websockets",
    "socket_domain ipv4",
  ];
  writeFileSync(file, lines.join("\n") + "\n");
  const broker = spawn("mosquitto", ["-c", file], { stdio: ["ignore", "ignore", "inherit"] });
  const ended = new Promise((resolve) => broker.on("close", resolve));
  try {
    while (!(await answers(port, reachable))) {
      if (broker.exitCode !== null) throw new Error("Mosquitto did not start.");
      await sleep(50);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return async () => {
    broker.kill("SIGKILL");
    await ended;
  };
}
