/**
 * The kit is what the pages and both bridges share. It touches no DOM, and keeps to the JavaScript of
 * 2020, which is what Roll20's sandbox runs. This part puts ids and figures in words.
 */

/** @param {string} id `forced_back` is "Forced back". */
export function words(id) {
  return id.charAt(0).toUpperCase() + id.slice(1).replace(/_/g, " ");
}

/** @param {unknown} name What is left of it when case, accents, spacing and punctuation do not count. */
export function fold(name) {
  return String(name)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** @param {number} chance Only a certainty reads as 0% or 100%. */
export function percent(chance) {
  if (chance > 1e-12 && chance < 0.005) return "<1%";
  if (chance < 1 - 1e-12 && chance >= 0.995) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/**
 * Whose name a roll is shown with: whoever made it, unless that is the actor, or else its subject.
 * @param {Json} roll
 * @param {string} [actor]
 * @returns {string | undefined}
 */
export function whoseRoll({ roller, subject }, actor) {
  return roller && roller !== actor ? roller : subject;
}
