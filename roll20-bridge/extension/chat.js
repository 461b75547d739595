/** Runs in the Roll20 tab: passes the Mod's frames to the worker, and types the worker's into chat. */

const FRAMES = /HOLOTABLEM[0-9A-Z]+/g;
const REVIVE_MS = 250;
const LOOK_MS = 500;

/** @type {chrome.runtime.Port | null} */
let port = null;
/** @type {Obstacle | null | undefined} What the worker was last told. */
let reported;
/** @type {Element | null} */
let watched = null;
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
  port.postMessage({ obstacle: (reported = obstacle()) });
  return port;
}

function chatControls() {
  const box = document.querySelector("#textchat-input textarea");
  const button = document.querySelector("#chatSendBtn") ?? document.querySelector("#textchat-input button");
  return box instanceof HTMLTextAreaElement && button instanceof HTMLElement ? { box, button } : null;
}

/** @returns {Obstacle | null} Why a line typed now would not reach the Mod. */
function obstacle() {
  if (!chatControls() || !document.querySelector("#textchat")) return "no_chat";
  const notice = document.querySelector("#textchat-notifier");
  const shown = notice instanceof HTMLElement && notice.style.display !== "none";
  return shown && /talking to yourself/i.test(notice.textContent ?? "") ? "talking_to_myself" : null;
}

/** @param {string} line */
function type(line) {
  const controls = chatControls();
  if (!controls || obstacle()) return look();
  const { box, button } = controls;
  const { value, selectionStart, selectionEnd, selectionDirection, scrollTop, inert } = box;
  // Roll20 focuses the box on sending, and the focus cannot be given back to a box inside a sheet's frame.
  box.inert = inert || document.activeElement !== box;
  box.value = line;
  button.click();
  Object.assign(box, { value, inert, scrollTop });
  box.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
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
    worker()?.postMessage({ frame });
  }
}

const observer = new MutationObserver((records) => {
  const added = records.flatMap((record) => [...record.addedNodes]);
  for (const node of added) if (node instanceof Element) read(node);
});

/** Chat appears some time after the page, and can leave it again. */
function look() {
  const now = obstacle();
  if (now !== reported) worker()?.postMessage({ obstacle: (reported = now) });
  const chat = document.querySelector("#textchat");
  if (!chat || chat === watched) return;
  watched = chat;
  observer.observe(chat, { childList: true, subtree: true });
  read(chat);
}

look();
setInterval(look, LOOK_MS);
