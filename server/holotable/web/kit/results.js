/** Telling one kind of result from another. */

/**
 * Whether it only records dice that fell before a request was refused. It changes nothing, ends no
 * waiting request and cannot be undone.
 * @param {Json} result
 */
export function isRefusal({ outcome, continues }) {
  return Boolean(outcome?.closed) && !continues;
}

/** @param {Json} result Whether it ends a waiting request that can no longer be played. */
export function isCalledOff({ outcome, continues }) {
  return Boolean(outcome?.closed && continues);
}

/**
 * A result that the GM heard, for a card that everyone reads. The reason why it was refused or called off
 * can give away a sheet or someone hidden, and words from before an NPC's figures were hidden can hold some.
 * @param {Json} result
 * @returns {Json}
 */
export function forEveryone(result) {
  if (result.public) return { ...result, ...result.public };
  if (!result.outcome?.closed) return result;
  return { ...result, summary: result.summary.replace(`: ${result.outcome.closed}`, "") };
}
