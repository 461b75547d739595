/** Turns a status field into what a bar or an attribute holds, and back. */

/**
 * @param {Track} track
 * @param {Json} status
 * @returns {number | undefined}
 */
export function barValue({ field, levels }, status) {
  const value = levels ? levels.indexOf(status[field]) : status[field];
  return typeof value === "number" && value >= 0 ? value : undefined;
}

/**
 * @param {Track} track
 * @param {Json} status
 */
export function attributeValue(track, status) {
  const value = barValue(track, status);
  return track.written && value !== undefined ? track.written[value] : value;
}

/**
 * @param {Track} track
 * @param {Json} sheet The server's.
 * @returns {number | undefined}
 */
export function barLength({ max, levels }, sheet) {
  if (!Array.isArray(max)) return levels ? levels.length - 1 : max;
  const [first, ...more] = max.map((path) => path.split(".").reduce((part, key) => part?.[key], sheet));
  return more.reduce((product, factor) => product * Number(factor ?? 1), Number(first)) || undefined;
}

/**
 * @param {Track} track
 * @param {unknown} shown
 * @returns {string | number | undefined} Undefined unless it is a whole number.
 */
export function fromBar({ levels, max }, shown) {
  if (!/^\s*[+-]?\d+\s*$/.test(String(shown))) return undefined;
  const top = levels ? levels.length - 1 : typeof max === "number" ? max : Infinity;
  const value = Math.min(Math.max(Number(shown), 0), top);
  return levels ? levels[value] : value;
}

/**
 * @param {Track} track
 * @param {unknown} held
 */
export function fromAttribute(track, held) {
  if (!track.written) return fromBar(track, held);
  const text = String(held).trim();
  const place = track.means?.[text] ?? track.written.indexOf(text);
  return place >= 0 ? fromBar(track, place) : undefined;
}
