/** One command, with the tokens that it concerns; and sending it. */
/* global Campaign, findObjs */

import { combatantOf, nameOf, playersOf, readerOf } from "../board/tokens.js";
import { oddsCard } from "../chat/cards.js";
import { line, panel } from "../chat/html.js";
import { notice, tell } from "../chat/speak.js";
import { ask, controls, hasGmRights, tokenFor } from "../requests.js";
import { Fault } from "../sandbox.js";
import { store } from "../store.js";
import { table } from "../table.js";

export class Order {
  /**
   * @param {ChatMessage} message
   * @param {string[]} words Those after the command's name.
   * @param {Json} params
   * @param {boolean} odds Give the chances, in place of rolling.
   */
  constructor({ playerid: player, selected = [] }, words, { token: named, ...params }, odds) {
    this.odds = odds;
    this.player = player;
    this.params = params;
    const ids = named ? String(named).split(",") : selected.map((one) => one._id);
    this.selected = ids.flatMap((id) => tokenFor(player, id) ?? []);
    if (named && !this.selected.length) throw new Fault("That token is no longer on the map.");
    this.targets = words.flatMap((word) => tokenFor(player, word) ?? []);
    this.words = words.filter((word) => !tokenFor(player, word));
  }

  /** The selected token; or, since picking a target can drop the selection, a player's only one. */
  get token() {
    if (this.selected.length || hasGmRights(this.player)) return this.selected[0];
    const page = Campaign().get("playerspecificpages")?.[this.player] ?? Campaign().get("playerpageid");
    const own = findObjs({ _type: "graphic", _pageid: page, layer: "objects" }).filter((token) => {
      return playersOf(token).includes(this.player) && canAct(token);
    });
    return own.length === 1 ? own[0] : undefined;
  }

  /** The token, for a command that cannot do without one. */
  get actor() {
    const { token } = this;
    if (!token) throw new Fault("Select a token first.");
    if (!controls(this.player, token)) throw new Fault(`You do not control ${nameOf(token)}.`);
    return token;
  }

  /** All the selected tokens, for a command that needs at least one. */
  get actors() {
    const { actor, selected } = this;
    return selected.length ? selected : [actor];
  }

  /** The token, for a method that may need no actor. */
  get possibleActor() {
    const { token } = this;
    return token && canAct(token) ? token : undefined;
  }

  needGm() {
    if (!hasGmRights(this.player)) throw new Fault("Only the GM may do that.");
  }

  /** @param {import("../chat/html.js").Markup} markup */
  reply(markup) {
    tell(this.player, markup);
  }

  /**
   * What was typed wins over `params`. A result's card comes with its event, not from here.
   * @param {string} method
   * @param {Json} params
   * @param {Roll20Object} [token]
   * @param {string} [key]
   * @returns {Promise<number | void>} The result's `seq`.
   */
  async send(method, params, token, key) {
    const { player } = this;
    // The offer of a secret roll comes with a visibility of its own.
    const { visibility = params?.visibility, ...typed } = this.params;
    if (this.odds) {
      const asked = { method, params: { ...params, ...typed } };
      return this.reply(oddsCard(await ask({ player, token, method: "odds", params: asked })));
    }
    const before = store().applied;
    const result = await ask({ player, token, method, key, params: { ...params, ...typed, visibility } });
    if (result.bookkeeping) this.reply(panel("Holotable", line(result.summary)));
    else if (key && result.seq <= before) this.reply(notice("That button has been used already."));
    else if (!result.logged) this.reply(notice(method, " only answers a question. Use the console for it."));
    return result.seq;
  }
}

/** @param {Roll20Object} token */
function canAct(token) {
  return table.combatants.has(combatantOf(token)) || Boolean(readerOf(combatantOf(token)));
}
