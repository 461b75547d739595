/** What a result offers next, such as what its symbols can buy. */

import { h } from "../../common/dom.js";
import { drawPool } from "../pools.js";
import { button, folded, toast } from "../widgets.js";
import { nameOf } from "../words.js";
import { facesControl } from "./faces.js";

/** @import {Session} from "../session.js" */

/**
 * Those of an event's offers that this key may take, and that nothing since has used up.
 * @param {Session} session
 * @param {Json} event
 * @param {Json[]} events With those that came later.
 * @returns {Json[]}
 */
export function liveOffers(session, event, events) {
  if (event.undone || !event.offers) return [];
  const later = events.filter((one) => one.seq > event.seq && !one.undone && !one.pending);
  /** @param {Json} offer */
  const hasLapsed = ({ method, params, cost }) =>
    later.some((one) => {
      const rolled = Object.values(one.rolls).some((roll) => roll.symbols && roll.roller === params.actor);
      const isTaken = one.method === method && Boolean(params.actor) && one.actor === params.actor;
      return isTaken || (cost && (rolled || one.method === "encounter.end"));
    });
  return event.offers.filter(
    (/** @type {Json} */ offer) => session.controls(offer.owner) && !hasLapsed(offer),
  );
}

/**
 * @param {Session} session
 * @param {Json} event
 * @param {Json[]} offers
 * @param {boolean} open
 */
export function offerList(session, event, offers, open) {
  const rolls = new Set(offers.flatMap(({ method }) => session.game.methods[method]?.rolls ?? []));
  const faces = facesControl(session, [...rolls]);
  /** @type {(offer: Json, text: string) => HTMLElement} */
  const press = (offer, text) => {
    const name = `${event.seq}-${event.offers.indexOf(offer)}`;
    return button(text, () => take(session, offer, name, faces?.read()), {
      class: "small",
      "aria-label": offer.label,
    });
  };
  /** @param {Json[]} alike Those with one title. */
  const choice = (alike) =>
    alike[0].variant
      ? h(
          "span",
          { class: "variants" },
          alike[0].title,
          alike.map((one) => press(one, one.variant)),
        )
      : alike.map((one) => press(one, one.title ?? one.label));
  /** @param {Json[]} priced Those of one actor at one price. */
  const line = (priced) => {
    const { cost } = priced[0];
    const price = cost && (Object.keys(cost).length ? drawPool(cost, session.game) : "Free");
    return h(
      "li",
      {},
      price,
      h("div", { class: "buttons" }, grouped(priced, ({ title }) => title).map(choice)),
    );
  };
  const byActor = grouped(offers, ({ cost, params }) => cost && params.actor);
  const lists = byActor.map((own) => [
    own[0].cost &&
      own[0].params.actor !== event.actor &&
      h("h3", {}, nameOf(session.table, own[0].params.actor)),
    h("ul", { class: "offers" }, grouped(own.sort(byPrice), ({ cost }) => JSON.stringify(cost)).map(line)),
  ]);
  const title = offers.some(({ cost }) => cost) ? "Spend symbols" : "What next";
  return Object.assign(folded(title, lists, faces?.node), { open: open && byActor.length <= 2 });
}

/** @type {(one: Json, other: Json) => number} */
function byPrice(one, other) {
  const [first, second] = [one, other].map(({ cost = {} }) => Object.entries(cost).flat().join(" "));
  return first.localeCompare(second, "en", { numeric: true });
}

/**
 * @param {Json[]} items
 * @param {(item: Json) => unknown} keyOf
 * @returns {Json[][]}
 */
export function grouped(items, keyOf) {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}

/**
 * No rule would stop a wave from arriving twice, so such a button works once until there is an undo.
 * @param {Session} session
 * @param {Json} offer
 * @param {string} name
 * @param {Json} [faces]
 */
async function take(session, { method, params }, name, faces) {
  const { seq } = session.table;
  const undo = session.recent.filter((event) => event.method === "undo").at(-1)?.seq;
  const once = session.game.methods[method]?.bookkeeping && { request_key: `offer-${name}-${undo}` };
  const result = await session.play(method, { ...params, faces, ...once });
  if (once && result.seq <= seq) toast("That has been done already.");
  else session.follow(result.seq);
}
