/** Runs in the Roll20 tab: the arrow keys recall what the GM sent, and step over the relay's lines. */

// Older scripts tell keys apart by these numbers.
const UP = { key: "ArrowUp", keyCode: 38, which: 38 };
const DOWN = { key: "ArrowDown", keyCode: 40, which: 40 };
/** @type {Record<string, KeyboardEventInit[]>} Each arrow, and then the way back. */
const ARROWS = { ArrowUp: [UP, DOWN], ArrowDown: [DOWN, UP] };

/** @param {HTMLTextAreaElement} box */
const holdsRelayLine = (box) => box.value.startsWith("!ht-relay ");

/**
 * Roll20 keeps its history to itself, so the key is pressed again. At the history's end it turns back.
 * @param {Event} event
 */
function stepOver(event) {
  const { target: box, type, key, isTrusted } = /** @type {KeyboardEvent} */ (event);
  const inChat = box instanceof HTMLTextAreaElement && box.closest("#textchat-input");
  if (!isTrusted || !inChat || !ARROWS[key]) return;
  for (const arrow of ARROWS[key]) {
    const passed = new Set();
    while (holdsRelayLine(box) && !passed.has(box.value)) {
      passed.add(box.value);
      box.dispatchEvent(new KeyboardEvent(type, { ...arrow, bubbles: true, cancelable: true }));
    }
  }
  if (holdsRelayLine(box)) box.value = "";
}

for (const type of ["keydown", "keyup"]) {
  addEventListener(type, stepOver);
  // In case Roll20's handler keeps the event from bubbling.
  addEventListener(type, (event) => setTimeout(stepOver, 0, event), true);
}
