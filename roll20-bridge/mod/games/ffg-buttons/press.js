/** One press of a button of the FFG sheet, with the character and the token that it concerns. */
/* global Campaign, findObjs, getObj */

import { characterOf, combatantOf, layoutOf, openLayout, playersOf, tokensOf } from "../../board/tokens.js";
import { Order } from "../../commands/order.js";
import { POOL, TABS } from "../ffg-boxes.js";
import { summed, termFor } from "../ffg-dice.js";
import { hasGmRights } from "../../requests.js";
import { Fault } from "../../sandbox.js";
import { Reader } from "../../sheets/reader.js";
import { mapping } from "../../table.js";
import { burdenDice, byKey, readButton } from "./button.js";

/** The character on whose sheet the GM keeps dice for everyone's rolls. */
const GM_POOL = "-DicePool";

/**
 * @param {string} name
 * @returns {Roll20Object | undefined}
 */
function characterNamed(name) {
  const [named] = findObjs({ _type: "character", name });
  // The sheet has a box for the name too, and that is what its buttons send.
  const [box] = named ? [] : findObjs({ _type: "attribute", name: "name", current: name });
  return named ?? (box && getObj("character", box.get("_characterid")));
}

export class Press {
  /** @param {ChatMessage} message */
  constructor(message) {
    this.button = readButton(message.content);
    this.order = new Order(message, [], {}, false);
    this.character = this.findCharacter();
    const { player } = this.order;
    if (this.character && !hasGmRights(player) && !playersOf(this.character).includes(player)) {
      throw new Fault("You do not control the character for whom that button rolls.");
    }
    this.reader = this.character && new Reader(this.character.id, mapping());
    this.token = this.findToken();
    /** The sheet's name for the skill, where the button gives it. */
    this.skillBox = this.lookUpFigures();
  }

  findCharacter() {
    const { characterID, rollPlayer } = this.button.calls;
    if (characterID) return getObj("character", characterID[0]);
    if (!rollPlayer) return undefined;
    const { character: name } = byKey(rollPlayer);
    const { token } = this.order;
    const found = name ? characterNamed(name) : token && characterOf(token);
    if (found) return found;
    throw new Fault(name ? `No character is called "${name}".` : "Select the token that is to roll.");
  }

  /** A token that the button speaks for: not one mook among many, nor the owner of a companion's tab. */
  findToken() {
    const { reader, order } = this;
    if (!reader) return undefined;
    const { character } = reader;
    const page = Campaign().get("playerpageid");
    const onThePage = findObjs({ _type: "graphic", _pageid: page, represents: character });
    const token =
      order.selected.find((one) => one.get("represents") === character) ??
      tokensOf(character)[0] ??
      (onThePage.length === 1 ? onThePage[0] : undefined);
    if (!token) return undefined;
    const layout = layoutOf(combatantOf(token), reader);
    // A crew's buttons are on the vehicle's sheet, so the crew member's own may be on any tab.
    const isElsewhere = this.button.label.vehicle !== undefined;
    return (isElsewhere ? layout.kind !== "vehicle" : layout === openLayout(reader)) ? token : undefined;
  }

  /** `rollPlayer` names boxes, where other buttons give their figures. */
  lookUpFigures() {
    const { reader, button } = this;
    const asked = byKey(button.calls.rollPlayer ?? []);
    if (!reader || !asked.skill) return undefined;
    const [characteristic, rank = ""] = asked.skill.split(",");
    button.calls.skill = [reader.filledIn(rank), reader.filledIn(characteristic)];
    const stats = rank.startsWith(TABS.npc.prefix) ? TABS.npc.stats : "";
    const load = `${stats}encumbrance`;
    if ("encum" in asked) button.calls.encum = [reader.text(`${load}|max`), reader.text(load)];
    return /rank(\w+)/.exec(rank)?.[1];
  }

  /** The dice that no sheet on the server holds: the two pools', and those for a heavy load. */
  get extraDice() {
    const { pool, withGmDice, calls } = this.button;
    const [keeper] = withGmDice ? findObjs({ _type: "character", name: GM_POOL }) : [];
    const reader = keeper && new Reader(keeper.id, mapping());
    const gms = reader ? POOL.map((box) => ({ [termFor(box)]: reader.number(`${box}gm`) ?? 0 })) : [];
    return summed(pool, burdenDice(calls), ...gms);
  }

  /** For what can be done only to a combatant. */
  get actor() {
    if (!this.token) throw new Fault("Select the token that this tab of the sheet stands for.");
    return this.token;
  }
}
