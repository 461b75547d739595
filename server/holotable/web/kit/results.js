/** Telling one kind of result from another. */

/**
 * Whether it only records dice that fell before a request was refused. It changes nothing, ends no
 * waiting request and cannot be undone.
 * @param {Json} result
 */
export function isRefusal({ outcome, continues }) {
  return Boolean(outcome?.closed) && !continues;
}

/**
 * A result that the GM heard, for a card that everyone reads. The reason for a refusal can give a sheet
 * away, and whoever was refused has had it as an error.
 * @param {Json} result
 * @returns {Json}
 */
export function forEveryone(result) {
  if (!isRefusal(result)) return result;
  return { ...result, summary: result.summary.replace(`: ${result.outcome.closed}`, "") };
}
