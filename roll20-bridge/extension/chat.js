/** Runs in the Roll20 tab: passes the Mod's frames to the worker, and types the worker's into chat. */

const FRAMES = /HOLOTABLEM[0-9A-Z]+/g;
const REVIVE_MS = 250;

/** @type {chrome.runtime.Port | null} */
let port = null;
let modHasSpoken = false;

function worker() {
  // Once the extension has been reloaded or removed, this copy of the script has no runtime.
  if (port || !chrome.runtime?.id) return port;
  port = chrome.runtime.connect({ name: "chat" });
  port.onMessage.addListener(type);
  port.onDisconnect.addListener(() => {
    port = null;
    // Connecting wakes a stopped worker. A game without the Mod lets it sleep.
    if (modHasSpoken) setTimeout(worker, REVIVE_MS);
  });
  return port;
}

/** @param {string} line */
function type(line) {
  const box = document.querySelector("#textchat-input textarea");
  const button = document.querySelector("#textchat-input button");
  if (!(box instanceof HTMLTextAreaElement && button instanceof HTMLElement)) return;
  const { value, selectionStart, selectionEnd } = box;
  const focused = document.activeElement;
  box.value = line;
  button.click();
  box.value = value;
  box.setSelectionRange(selectionStart, selectionEnd);
  // Sending may take the keyboard to the chat box, away from the map or a sheet.
  if (document.activeElement === focused) return;
  box.blur();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** @param {Element} added */
function read(added) {
  for (const holder of [added, ...added.querySelectorAll("div")]) {
    const [frame] = holder.textContent?.match(FRAMES) ?? [];
    if (!frame || frame !== holder.textContent) continue;
    // A person cannot type a hidden element, so nothing that a person said is taken from view.
    const row = holder.matches("[style*=none]") && holder.closest(".message");
    if (row instanceof HTMLElement) row.style.display = "none";
    modHasSpoken = true;
    worker()?.postMessage(frame);
  }
}

/** @param {Element} chat */
function listen(chat) {
  const observer = new MutationObserver((records) => {
    const added = records.flatMap((record) => [...record.addedNodes]);
    for (const node of added) if (node instanceof Element) read(node);
  });
  observer.observe(chat, { childList: true, subtree: true });
  read(chat);
  worker();
}

function awaitChat() {
  const chat = document.querySelector("#textchat");
  if (chat && document.querySelector("#textchat-input textarea")) listen(chat);
  else setTimeout(awaitChat, 500);
}

awaitChat();
