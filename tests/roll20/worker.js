/** Runs a download's relay without a browser. Driven by JSON lines on standard input. */

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

import { cancel, elapse, schedule } from "./clock.js";

Object.assign(globalThis, { setTimeout: schedule, clearTimeout: cancel });
const { Relay } = await import(pathToFileURL(`${process.argv[2]}/relay.js`).href);
const relay = new Relay(() => {});
const tabs = [];

const commands = {
  elapse,
  pair: (pairing) => relay.pair(pairing),
  join(tab) {
    tabs[tab] = { type: (line) => process.stdout.write(`${JSON.stringify([tab, line])}\n`) };
    relay.addTab(tabs[tab]);
  },
  leave: (tab) => relay.removeTab(tabs[tab]),
  hear: (tab, frame) => relay.hear(tabs[tab], frame),
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  commands[name](...given);
}
process.exit();
