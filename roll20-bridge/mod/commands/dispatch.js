/** Runs an `!ht` or `!eed` command, and whispers whatever goes wrong to whoever typed it. */

import { tokensOf, nameOf, playersOfCombatant } from "../board/tokens.js";
import { promptCard } from "../chat/cards.js";
import { button } from "../chat/html.js";
import { notice, tell, tellGm } from "../chat/speak.js";
import { answerButton } from "../games/ffg-buttons/answer.js";
import { ask, hasGmRights } from "../requests.js";
import { loaded } from "../results.js";
import { Fault } from "../sandbox.js";
import { act, press } from "./actions.js";
import { check } from "./check.js";
import { help } from "./help.js";
import { tableMenu } from "./menus.js";
import { Order } from "./order.js";
import { bind, mook, setup, sync, unbind } from "./setup.js";
import { runShortcut, shortcuts } from "./shortcuts.js";
import { parse } from "./typed.js";

/** @typedef {(order: Order) => unknown} Command */

const PREFIXES = ["private", "blind", "odds"];
/** @type {Map<string, Command>} */
const WITHOUT_A_LINK = new Map(Object.entries({ help, check, setup }));
/** @type {Record<string, Command>} */
const ACTING = {
  menu: (order) => (order.token || !hasGmRights(order.player) ? act(order, []) : order.reply(tableMenu())),
  attack: (order) => act(order, ["attack"]),
  move: (order) => act(order, ["move"]),
  feature: (order) => act(order, ["feature"]),
  do: (order) => act(order, []),
  skill: (order) => (order.actor && order.words.length ? runShortcut(order, "skill") : act(order, ["check"])),
};
const COMMANDS = new Map(Object.entries({ ...ACTING, press, prompts, bind, unbind, mook, sync }));

/** @param {Order} order */
async function prompts(order) {
  const { prompts: open } = await ask({ player: order.player, method: "table.get" });
  if (!open.length) order.reply(notice("No choice is waiting for you."));
  for (const prompt of open) order.reply(promptCard(prompt));
}

/**
 * @param {string} name
 * @returns {Command}
 */
function commandNamed(name) {
  const command = COMMANDS.get(name);
  if (command) return command;
  if (Object.keys(shortcuts()).includes(name)) return (order) => runShortcut(order, name);
  if (!name.includes(".") && name !== "amend") throw new Fault(`"${name}" is no command. Try !ht help.`);
  return (order) => {
    if (order.words.length) throw new Fault(`Give ${name} its params as name=value.`);
    return order.send(name, order.targets.length ? { target: order.targets[0].id } : {}, order.possibleActor);
  };
}

/** @param {ChatMessage} message */
async function run(message) {
  const { words, params } = parse(message);
  const prefixes = [];
  while (PREFIXES.includes(words[0]?.toLowerCase())) prefixes.push(String(words.shift()).toLowerCase());
  const visibility = prefixes.find((prefix) => prefix !== "odds");
  const name = (words.shift() ?? "menu").toLowerCase();
  if (visibility) params.visibility = visibility;
  const order = new Order(message, words, params, prefixes.includes("odds"));
  const local = WITHOUT_A_LINK.get(name);
  if (!local) await loaded();
  await (local ?? commandNamed(name))(order);
}

/** @param {ChatMessage} message */
export async function dispatch(message) {
  const player = message.playerid;
  try {
    await (/^\s*!eed/i.test(message.content) ? answerButton : run)(message);
  } catch (error) {
    if (error instanceof Fault && error.combatant) return sheetRefused(player, error);
    if (error instanceof Fault) return tell(player, notice(error.message));
    tell(player, notice("Something went wrong in the Mod. The Mod console has the details."));
    throw error;
  }
}

/**
 * The reason may quote the sheet, so only the GM and its own players hear it.
 * @param {string} player
 * @param {Fault} fault
 */
function sheetRefused(player, { combatant = "", message }) {
  const [token] = tokensOf(combatant);
  const lead = ["The sheet of ", token ? nameOf(token) : "a token", " cannot be used. "];
  const reason = notice(lead, message, token && [" ", button("Check it", `check token=${token.id}`)]);
  if (hasGmRights(player) || playersOfCombatant(combatant).includes(player)) return tell(player, reason);
  tell(player, notice(lead, "The GM has been told why."));
  tellGm(reason);
}
