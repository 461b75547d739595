/** Signs in, keeps one session, and shows the screen that the address names. */

import { fill, h } from "../common/dom.js";
import { acceptDrops } from "./library/importing.js";
import { libraryScreen } from "./library/screen.js";
import { showPrompts, summons } from "./play/prompts.js";
import { playScreen } from "./play/screen.js";
import { connectScreen } from "./screens/connect.js";
import { showGuide } from "./screens/first-shot.js";
import { logScreen } from "./screens/log.js";
import { playersScreen } from "./screens/players.js";
import { rulesScreen } from "./screens/rules.js";
import { serverScreen } from "./screens/server.js";
import { statsScreen } from "./screens/stats.js";
import { tablesScreen } from "./screens/tables.js";
import { welcomeScreen } from "./screens/welcome.js";
import { Session } from "./session.js";
import { forgetKey, isSignInLink, linkTo, signIn, storedKey } from "./signin.js";
import { askToDiscard, button, formDialog, hasUnsavedWork, messageOf, region, toast } from "./widgets.js";

/** @typedef {(session: Session, signal: AbortSignal) => HTMLElement | Promise<HTMLElement>} Screen */

/** @type {{id: string, title: string, build: Screen, gm?: boolean, admin?: boolean}[]} */
const SCREENS = [
  { id: "play", title: "Play", build: playScreen },
  { id: "library", title: "Library", build: libraryScreen, gm: true },
  { id: "log", title: "Log", build: logScreen },
  { id: "dice", title: "Dice", build: statsScreen },
  { id: "rules", title: "Rules", build: rulesScreen },
  { id: "players", title: "Players", build: playersScreen, gm: true },
  { id: "connect", title: "Connect", build: connectScreen, gm: true },
  { id: "server", title: "Server", build: serverScreen, admin: true },
];
const LINK_STATES = { connecting: "Connecting", open: "Connected", offline: "Reconnecting" };

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {Session | undefined} */
let current;
let leaving = new AbortController();

addEventListener("hashchange", ({ oldURL, newURL }) => {
  if (!hasUnsavedWork(document)) return route();
  history.replaceState(null, "", oldURL);
  return askToDiscard(() => {
    history.replaceState(null, "", newURL);
    route();
  });
});
addEventListener("beforeunload", (event) => hasUnsavedWork(document) && event.preventDefault());
route();

async function route() {
  leaving.abort();
  for (const open of document.querySelectorAll("dialog")) open.close();
  const { signal } = (leaving = new AbortController());
  const place = new URLSearchParams(location.hash.slice(1));
  if (isSignInLink(place)) return followLink(place);
  const key = storedKey();
  if (!key) return showWelcome();
  const tableId = place.get("table") ?? undefined;
  if (current?.tableId !== tableId) hangUp();
  const session = (current ??= new Session(key, tableId));
  let shown = false;
  fill(app, frame([], h("p", { class: "empty" }, "Connecting to the Holotable server…")));
  session.watch(signal, () => {
    if (session.state === "refused") refused(session);
    else if (session.loaded && !shown) {
      shown = true;
      showScreen(session, place.get("screen"), signal);
    }
  });
}

/** @param {URLSearchParams} link */
async function followLink(link) {
  history.replaceState(null, "", location.pathname);
  try {
    await signIn(link);
    hangUp();
  } catch (error) {
    // A used link is harmless in a browser that it has already signed in.
    if (!storedKey()) return showWelcome(messageOf(error));
    if (link.has("key")) toast(`${messageOf(error)} You are still signed in as before.`, "error");
  }
  route();
}

function hangUp() {
  const session = current;
  current = undefined;
  session?.close();
}

/** @param {Session} session */
function refused({ tableId, detail }) {
  leaving.abort();
  hangUp();
  if (tableId) {
    toast(detail, "error");
    location.hash = "";
  } else {
    forgetKey();
    showWelcome(detail);
  }
}

/** @param {string} [problem] */
function showWelcome(problem) {
  for (const open of document.querySelectorAll("dialog")) open.close();
  document.title = "Holotable";
  fill(app, frame([], welcomeScreen(followLink, problem)));
}

/**
 * @param {Session} session
 * @param {string | null} wanted
 * @param {AbortSignal} signal
 */
async function showScreen(session, wanted, signal) {
  const atTable = Boolean(session.hello.table);
  const open = SCREENS.filter(({ gm, admin }) =>
    admin ? session.isAdmin : atTable && (session.isGm || !gm),
  );
  const home = atTable ? open[0] : { id: "", title: "Tables", build: tablesScreen };
  const screen = open.find(({ id }) => id === wanted) ?? home;
  const links = open.map(({ id, title }) =>
    h("a", { href: linkTo(session.tableId, id), "aria-current": id === screen.id ? "page" : null }, title),
  );
  if (session.isAdmin) links.push(h("a", { href: "#", "aria-current": screen.id ? null : "page" }, "Tables"));
  let content;
  try {
    content = await screen.build(session, signal);
  } catch (error) {
    content = h("div", { class: "notice" }, h("p", {}, messageOf(error)), button("Try again", route));
  }
  if (signal.aborted) return;
  const tools = [h("nav", { "aria-label": "Screens" }, links), linkState(session, signal), signOutButton()];
  fill(app, frame(tools, content));
  if (atTable) showGuide(session, signal, content);
  if (atTable && session.isGm) acceptDrops(session, signal);
  if (atTable) showPrompts(session, signal);
  const heading = /** @type {HTMLElement} */ (app.querySelector("h1"));
  session.watch(signal, () => {
    heading.textContent = session.table.name ?? "Holotable";
    const wanted = summons(session);
    document.title = `${wanted ? `● ${wanted.text}` : screen.title} · ${heading.textContent}`;
  });
  app.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/**
 * @param {HTMLElement[]} tools
 * @param {HTMLElement} content
 */
function frame(tools, content) {
  const mark = h("img", { src: "web/console/mark.svg", alt: "", width: 30, height: 30 });
  return [
    h("header", { class: "top" }, mark, h("h1", {}, "Holotable"), tools),
    h("main", { tabindex: -1 }, content),
  ];
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
function linkState(session, signal) {
  const node = h("p", { class: "link-state", role: "status" });
  const update = region(
    node,
    () => /** @type {keyof LINK_STATES} */ (session.state),
    (state) => h("span", { class: ["light", state === "open" ? "on" : "lost"] }, LINK_STATES[state]),
  );
  session.watch(signal, update);
  return node;
}

function signOutButton() {
  const signOut = () => {
    leaving.abort();
    hangUp();
    forgetKey();
    history.replaceState(null, "", location.pathname);
    showWelcome();
  };
  const warning = () => h("p", {}, "This browser forgets its key. You will need a link to sign in again.");
  return button("Sign out", () => formDialog("Sign out?", warning(), "Sign out", signOut), {
    class: "quiet small",
  });
}
