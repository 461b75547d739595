/** Answers the FFG sheet's buttons, which were made for a dice roller that takes `!eed` commands. */
/* global eote */

import { runShortcut } from "../../commands/shortcuts.js";
import { POOL } from "../ffg-boxes.js";
import { ask } from "../../requests.js";
import { loaded } from "../../results.js";
import { Fault } from "../../sandbox.js";
import { store } from "../../store.js";
import { table } from "../../table.js";
import { Press } from "./press.js";
import { initiative, roll } from "./rolls.js";

const SETTINGS = ["log", "debug", "graphics", "test", "fear", "suggestionDisplay"];

/** Players press at once, and each press has to find the table as the one before left it. */
let answering = Promise.resolve();

/** @param {Press} press */
async function addToDestiny({ order: { player }, token }) {
  const params = { pool: "1 force", label: "Destiny" };
  const { outcome } = await ask({ player, token, method: "ffg.roll", params, whole: true });
  const { light, dark } = table.fields.destiny;
  const pool = { light: light + outcome.light, dark: dark + outcome.dark };
  await ask({ method: "ffg.set_destiny", params: pool });
}

/** @param {Press} press */
function destiny(press) {
  const { order, token, button } = press;
  const does = (/** @type {string} */ word) => button.words.includes(word);
  if (does("doRoll")) return addToDestiny(press);
  if (does("useLight")) return order.send("ffg.spend_destiny", { side: "light" }, token);
  if (does("useDark")) return order.send("ffg.spend_destiny", { side: "dark" });
  if (does("clearPool")) return order.send("ffg.set_destiny", { light: 0, dark: 0 });
  return runShortcut(order, "destiny");
}

/**
 * @param {Press} press
 * @param {string[]} asked
 */
async function critical({ order, actor, reader }, [what, owner, which]) {
  const target = actor.id;
  if (what === "roll") {
    return order.send("ffg.critical", { target, modifier: reader?.number(`${owner}-critAddOffset`) });
  }
  const row = reader?.rows(`crit${owner}`).find((one) => one.text(`${owner}-critId`) === which);
  if (what !== "heal" || !row) throw new Fault("Holotable can roll a critical, but not pick one.");
  await order.send("ffg.heal", { target, critical: row.text(`${owner}-critName`) });
  return row.removeRow();
}

/** @param {Press} press */
function answer(press) {
  const { words, calls } = press.button;
  const has = (/** @type {string[]} */ ...some) => some.some((word) => words.includes(word));
  const asked = calls.crit ?? calls.critship;
  if (asked) return critical(press, asked);
  if (has("resetdice", "resetgmdice")) {
    return POOL.forEach((box) => press.reader?.write(has("resetdice") ? box : `${box}gm`, 0));
  }
  if (has("destiny")) return destiny(press);
  if (has("pcinit", "npcinit")) return initiative(press);
  if (has("unusableWeapon")) throw new Fault("That weapon is too damaged to use.");
  if (SETTINGS.includes(words[0])) throw new Fault(`"${words[0]}" is a setting of another dice roller.`);
  if (words.length && !press.button.fromSheet) throw new Fault(`"${words.join(" ")}" is not dice.`);
  return roll(press);
}

/** @param {ChatMessage} message */
export async function answerButton(message) {
  if (typeof eote !== "undefined" || store().table?.game !== "ffg") return;
  await loaded();
  const answered = answering.then(() => answer(new Press(message)));
  // Whoever pressed is told of a failure, and it does not hold up the next.
  answering = answered.then(() => {}, () => {});
  await answered;
}
