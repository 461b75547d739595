/** The guide above a first table's screens. It ends once a shot has been made. */

import { h } from "../../common/dom.js";
import { ADDRESS, linkTo } from "../signin.js";
import { button, region } from "../widgets.js";
import { Keys } from "./keys.js";

/** @import {Session} from "../session.js" */

/** A bridge's id here is what its keys are called. */
export const TABLETOPS = { Foundry: "Foundry VTT", Roll20: "Roll20", console: "Just this console" };
/** @type {Record<string, string>} */
const SHOTS = {
  Foundry:
    "Put two tokens on a scene, one with a weapon. Target the other, right-click the armed one, press its " +
    "dice button and pick the weapon.",
  Roll20:
    "Put two characters’ tokens on the map, one with a weapon. Select that one, type !ht attack, press the " +
    "weapon and click the other token.",
};

/** @param {string} table */
const stored = (table) => `holotable.guide ${ADDRESS} ${table}`;

/**
 * @param {string} table
 * @param {string} tabletop
 * @returns {string} The link to its first step.
 */
export function beginGuide(table, tabletop) {
  localStorage.setItem(stored(table), tabletop);
  return linkTo(table, tabletop in SHOTS ? "connect" : "play");
}

/**
 * @param {Session} session
 * @returns {string | null} The tabletop that the GM chose, while the guide lasts.
 */
export function guidedTabletop({ tableId }) {
  return tableId ? localStorage.getItem(stored(tableId)) : null;
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 * @param {HTMLElement} screen
 */
export function showGuide(session, signal, screen) {
  const [table, tabletop] = [session.tableId, guidedTabletop(session)];
  if (!table || !tabletop) return;
  const end = () => localStorage.removeItem(stored(table));
  const text = h("p", { role: "status" });
  const close = () => {
    end();
    node.remove();
  };
  const node = h(
    "section",
    { class: "panel first-shot", "aria-label": "Your first shot" },
    h("h2", {}, "Your first shot"),
    text,
    button("Close the guide", close, { class: "quiet small" }),
  );
  const keys = tabletop in SHOTS ? new Keys(session, signal) : null;
  const link = (/** @type {string} */ screen) =>
    h("a", { href: linkTo(table, screen.toLowerCase()) }, `${screen} screen`);
  const steps = {
    pair: () => [
      `Step 1 of 2. Follow the ${tabletop} steps on the `,
      link("Connect"),
      ", up to the pairing.",
    ],
    paired: () => `Step 2 of 2. ${tabletop} is paired, so finish its steps. ${SHOTS[tabletop]}`,
    aim: () => ["On the ", link("Play"), `, ${sampleShot(session, attacks)}`],
    answer: () => "The shot is waiting for a choice. Answer the question, and it goes on.",
    done: () => [
      "That was it. The result says what was rolled and why, and Undo takes it back. Next, invite your " +
        "players on the ",
      link("Players"),
      ".",
    ],
  };
  /** @type {Map<string, Json[]>} By combatant. The server says which methods are attacks. */
  const attacks = new Map();
  const shots = () =>
    session.recent.filter(({ actor, method }) =>
      attacks.get(actor)?.some((one) => [one.method, one.volley].includes(method)),
    );
  /** @returns {keyof steps} */
  const step = () => {
    if (shots().some(({ pending }) => !pending)) return "done";
    if (shots().length && session.table.prompts.length) return "answer";
    if (!keys) return "aim";
    return keys.all.some(({ name }) => name.includes(tabletop)) ? "paired" : "pair";
  };
  const draw = region(
    text,
    () => [step(), sampleShot(session, attacks)],
    () => steps[step()](),
  );
  let isOver = false;
  const update = async () => {
    if (isOver) return;
    const wanted = [session.combatants.find(isHero)?.id, ...session.recent.map(({ actor }) => actor)];
    for (const id of wanted) {
      if (attacks.has(id) || !session.table.combatants[id] || !node.isConnected) continue;
      const { actions } = await session.call("combatant.actions", { id });
      attacks.set(
        id,
        actions.filter((/** @type {Json} */ { group }) => group === "attack"),
      );
    }
    draw();
    isOver = step() === "done";
    if (isOver) end();
  };
  // The header already says when the server is away.
  const follow = () => update().catch(() => {});
  session.addEventListener("change", follow, { signal });
  keys?.addEventListener("change", follow);
  screen.before(node);
  if (keys) keys.refresh().catch(() => {});
  else follow();
}

/** @param {Json} who */
function isHero({ kind }) {
  return kind === "pc";
}

/**
 * @param {Session} session
 * @param {Map<string, Json[]>} attacks
 */
function sampleShot({ combatants }, attacks) {
  const [hero, foe] = [combatants.find(isHero), combatants.find(({ kind }) => kind === "npc")];
  const usable = attacks.get(hero?.id)?.filter(({ target, unavailable }) => target && !unavailable) ?? [];
  const weapon = usable.find(({ distance, ranges }) => distance || ranges?.length) ?? usable[0];
  return hero && foe && weapon
    ? `choose ${hero.name} and press ${weapon.label}. Pick ${foe.name} as the target, and press Roll.`
    : "choose a combatant, press one of its attacks, pick a target and press Roll.";
}
