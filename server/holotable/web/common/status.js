/** A table's state in words. */

/** @typedef {import("../client.js").Json} Json */

/**
 * An id as words: `forced_back` is "Forced back".
 * @param {string} id
 */
export function words(id) {
  const spaced = id.replaceAll("_", " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/**
 * Such as "Stunned ×2" or "Aiming +1D".
 * @param {string} id
 * @param {Json} condition
 */
export function conditionLabel(id, { label, count, modifier, starts }) {
  const parts = [label ?? words(id), count > 1 && `×${count}`, modifier, starts && "(soon)"];
  return parts.filter(Boolean).join(" ");
}

/**
 * @param {Json} status
 * @returns {string[]}
 */
export function conditionLabels(status) {
  return Object.entries(status.conditions).map(([id, condition]) => conditionLabel(id, condition));
}

/**
 * Game time gone by, such as "1 d 2 h 5 min" or "35 s".
 * @param {number} minutes
 */
export function clockText(minutes) {
  const seconds = Math.round(minutes * 60);
  const parts = Object.entries({
    d: Math.floor(seconds / 86_400),
    h: Math.floor(seconds / 3_600) % 24,
    min: Math.floor(seconds / 60) % 60,
    s: seconds % 60,
  });
  const shown = parts.filter(([, amount]) => amount).map(([unit, amount]) => `${amount} ${unit}`);
  return shown.join(" ") || "0 min";
}
