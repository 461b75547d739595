// What every game system does as it starts.
/* global game, CONFIG */
import { Die } from "../interface.js";

export function setUp(settings, statuses, dice = "") {
  for (const [key, value] of Object.entries(settings)) {
    game.settings.register(game.system.id, key, { scope: "world", default: value });
  }
  if (statuses) CONFIG.statusEffects = statuses.map((id) => ({ id, name: id, img: `${id}.svg` }));
  for (const letter of dice) {
    const type = Object.defineProperty(class extends Die {}, "name", { value: `Die${letter}` });
    CONFIG.Dice.terms[letter] = Object.assign(type, { DENOMINATION: letter });
  }
}
