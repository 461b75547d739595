/** The units in which a VTT's map is scaled. */

/** @type {[RegExp, number][]} */
const METERS_IN = [
  [/^(m|met(er|re)s?)$/, 1],
  [/^(ft|f[eo]+t|')$/, 0.3048],
  [/^(km|kilomet(er|re)s?)$/, 1000],
  [/^(mi|miles?)$/, 1609.344],
  [/^(yds?|yards?)$/, 0.9144],
  [/^(sqs?|squares?)$/, 1.5],
];

/**
 * @param {string} units As the GM wrote them.
 * @param {[RegExp, number]} own Further spellings that one VTT has.
 * @returns {number | undefined} Undefined if they are no length.
 */
export function metersIn(units, own) {
  const spelling = units.trim().toLowerCase().replace(/\.$/, "");
  return [...METERS_IN, own].find(([name]) => name.test(spelling))?.[1];
}
