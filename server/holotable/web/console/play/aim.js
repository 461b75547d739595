/** Whom an action is aimed at and from how far, as chips that start where the pair last stood. */

import { h } from "../../common/dom.js";
import { chips } from "../forms/scalars.js";
import { same } from "../forms/schema.js";
import { folded } from "../widgets.js";
import { words } from "../words.js";
import { posts } from "./crew.js";
import { measured, unitName } from "./memory.js";

/**
 * @import {Control} from "../forms/schema.js"
 * @import {Session} from "../session.js"
 * @import {Distance} from "./memory.js"
 */

const ALLY = 2;

/**
 * An attack shows the likeliest foes, and folds the rest away. An action that helps starts with friends.
 * @param {Session} session
 * @param {string} actor
 * @param {Json} action
 * @param {{required: boolean, chosen?: string, note: (id: string) => string}} how
 * @returns {Control}
 */
export function targetControl(session, actor, { group, helps }, { required, chosen, note }) {
  const isAttack = group === "attack";
  const { sides } = session.overview;
  const { order } = session.table;
  const ride = posts(session, actor).find(({ who }) => who === actor)?.vehicle;
  const isDriven = Boolean(ride) || session.table.combatants[actor]?.kind === "vehicle";
  /** @param {Json} who */
  const rank = (who) => {
    const isAlly = sides[who.id] === sides[actor];
    if (helps) return Number(!isAlly);
    if (who.id === actor || who.id === ride) return ALLY + 3;
    if (who.status.defeated) return ALLY + 2;
    const isApart =
      isDriven !== (who.kind === "vehicle") ||
      (!isDriven && order.includes(actor) && !order.includes(who.id));
    return ALLY * Number(isAlly) + Number(isApart);
  };
  const everyone = session.combatants.sort((one, other) => rank(one) - rank(other));
  const foes = everyone.filter((who) => rank(who) < ALLY && rank(who) === rank(everyone[0]));
  const first = chosen ?? (isAttack && foes.length === 1 ? foes[0].id : undefined);
  /** @type {[any, string, string?][]} */
  const options = everyone.map((who) => [who.id, who.id === actor ? "Self" : who.name, note(who.id)]);
  if (!required) options.push([undefined, "Nobody"]);
  const { node, read } = chips("Target", options, [first], { type: "radio", required });
  const others = [...node.querySelectorAll(".chip")].slice(foes.length);
  if (isAttack && foes.length && others.length) {
    const fold = folded("Someone else", h("div", { class: "chips" }, others));
    node.append(Object.assign(fold, { open: Boolean(fold.querySelector(":checked")) }));
  }
  return { node, read: () => read()[0] };
}

/**
 * The same distance for this action's weapon, whose bands may differ from those that it was given in.
 * @param {Json} action
 * @param {Distance} [known]
 * @returns {Json | undefined} Params.
 */
export function distanceFor({ bands, distance }, known) {
  if (!known || known.bands === bandsKey(bands)) return known?.params;
  const isBand = bands.some((/** @type {Json} */ { params }) => same(params, known.params));
  if (!known.bands) return isBand || distance in known.params ? known.params : undefined;
  const { about = 0, unit } = known;
  if (unit !== distance) return undefined;
  const band = bands.find((/** @type {Json} */ { reach = Infinity }) => about <= reach);
  return band?.params ?? { [distance]: about };
}

/** @param {Json[]} bands */
function bandsKey(bands) {
  return JSON.stringify(bands.map(({ reach }) => reach));
}

/**
 * Chips for the weapon's range bands, and a box for a measured distance.
 * @param {Json} action
 * @returns {Control & {known: () => Distance | undefined, show: (params?: Json, byChase?: boolean) => void}}
 *   It reads as params.
 */
export function distanceControl({ bands, distance }) {
  const reach = (/** @type {number | undefined} */ most) =>
    most == null ? "" : `to ${measured(distance, most).text}`;
  /** @type {[Json, string, string?][]} */
  const options = bands.map((/** @type {Json} */ band) => [band, band.label, reach(band.reach)]);
  const gap = { params: {} };
  const picked = chips("Range", [[gap, "The gap in the chase"], ...options], [], { type: "radio" });
  const gapChip = /** @type {HTMLElement} */ (picked.node.querySelector(".chip"));
  const box = h("input", {
    type: "number",
    min: 0,
    step: "any",
    placeholder: "Exact",
    "aria-label": words(distance),
  });
  picked.node.append(h("span", { class: "measured" }, box, h("small", {}, unitName(distance))));
  picked.node.addEventListener("input", ({ target }) =>
    target === box ? picked.write?.([]) : (box.value = ""),
  );
  const read = () => picked.read()[0]?.params ?? (box.value ? { [distance]: box.valueAsNumber } : {});
  /** @type {(params?: Json, byChase?: boolean) => void} */
  const show = (params, byChase = false) => {
    gapChip.hidden = !byChase;
    /** @param {Json} band */
    const fits = (band) =>
      params ? Object.entries(band.params).every(([name, one]) => params[name] === one) : band.usual;
    const band = byChase && !params ? gap : bands.find(fits);
    picked.write?.([band]);
    box.value = band ? "" : String(params?.[distance] ?? "");
  };
  const known = () => {
    const [band] = picked.read();
    if (!band) return box.value ? measured(distance, box.valueAsNumber) : undefined;
    if (band === gap) return undefined;
    const near = bands[bands.indexOf(band) - 1]?.reach ?? 0;
    const about = (near + (band.reach ?? 2 * near)) / 2;
    return {
      params: band.params,
      text: band.label.toLowerCase(),
      bands: bandsKey(bands),
      about,
      unit: distance,
    };
  };
  return { node: picked.node, read, show, known };
}
