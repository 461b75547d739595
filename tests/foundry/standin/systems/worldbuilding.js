// A system that Holotable does not read. In version 14 it assigns its statuses as a plain object.
/* global game, CONFIG */
export default {
  init() {
    if (game.release.generation >= 14) CONFIG.statusEffects = { prone: { id: "prone", name: "Prone" } };
  },
};
