// Serves the built site and a relay to the local network, and says where.
import { once } from "node:events";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import sirv from "sirv";
import { renderANSI } from "uqr";
import { startBroker } from "./broker.js";

const host = process.env.ADDRESS ?? "0.0.0.0";
const port = Number(process.env.PORT ?? 8080);
const relayPort = Number(process.env.RELAY_PORT ?? 9001);

const networks = Object.values(networkInterfaces()).flatMap((it) => it ?? []);
const outward = networks.filter((it) => it.family === "IPv4" && !it.internal);
const addresses = host === "0.0.0.0" ? outward.map((it) => it.address) : [host];
if (addresses.length === 0) {
  console.error("This computer is on no network. Start or join the hotspot, and try again.");
  process.exit(1);
}

const server = createServer(sirv("dist", { etag: true })).listen(port, host);
await once(server, "listening");
const stopBroker = await startBroker(host, relayPort);
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => stopBroker().then(() => process.exit()));
}

console.log("Open this on the DM's device, by the network that the phones are on.");
for (const address of addresses) {
  const link = `http://${address}:${port}/#/live?relay=ws://${address}:${relayPort}`;
  console.log(`\n${renderANSI(link, { border: 2 })}\n${link}`);
}
console.log("\nThen tap Go live, and invite each player. Ctrl-C stops it.");
