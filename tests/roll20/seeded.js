const AWKWARD = [..."[[]]@%?&{}|\"'<>\\/#*`$()+-.,=\n\0 0179dAZé大🎲\u2028", "\udc00"];

/** A repeatable source of numbers and awkward text (Park and Miller's generator). */
export function seeded(seed) {
  const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const pick = (items) => items[below(items.length)];
  const text = (longest) => Array.from({ length: below(longest + 1) }, () => pick(AWKWARD)).join("");
  return { below, pick, text };
}
