/** A card's follow-up buttons. Each works once, whoever presses it, until its result is undone. */

import { digest } from "../../extension/wire/digest.js";
import { Fault } from "../sandbox.js";
import { store } from "../store.js";

const KEPT_OFFERS = 100;
/** @type {Set<string>} */
const underWay = new Set();

/**
 * The server tells repeats apart by caller, but a player and the GM can hold the same button.
 * @param {import("./order.js").Order} order
 * @param {Json} request
 */
export async function takeOffer(order, request) {
  const offer = digest(request);
  if (underWay.has(offer) || store().taken.some((one) => one.offer === offer)) {
    throw new Fault("That button has been used already.");
  }
  underWay.add(offer);
  try {
    // The key covers a press whose reply was lost.
    const key = `roll20-offer-${offer}-${store().undone}`;
    const seq = await order.send(request.method, request.params, undefined, key);
    if (seq) store().taken = [...store().taken, { offer, seq }].slice(-KEPT_OFFERS);
  } finally {
    underWay.delete(offer);
  }
}
