/** Inviting players, and every key of the table. */

import { h } from "../../common/dom.js";
import { copyField, field, focusFirst, form, panel, select } from "../widgets.js";
import { charactersControl, Keys } from "./keys.js";

/** @import {Session} from "../session.js" */

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function playersScreen(session, signal) {
  const keys = new Keys(session, signal);
  await keys.refresh();
  return h(
    "div",
    { class: "page columns" },
    panel("Invite someone", reachNotice(session), inviteForm(session, keys)),
    panel(
      "Keys",
      keys.list(() => true, "This table has no keys."),
    ),
  );
}

/** @param {Session} session */
function playersUrl({ hello, publicUrl }) {
  return hello.public_url ? publicUrl : (hello.network_url ?? publicUrl);
}

/** @param {Session} session */
function reachNotice(session) {
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(new URL(playersUrl(session)).hostname);
  return (
    isLocal &&
    h(
      "p",
      { class: "notice" },
      "Links made here open only on this computer. For phones on your network, start Holotable with ",
      h("code", {}, "holotable serve --host 0.0.0.0"),
      ".",
    )
  );
}

/**
 * @param {Session} session
 * @param {Keys} keys
 */
function inviteForm(session, keys) {
  const name = h("input", { required: true, autocomplete: "off" });
  const role = select([
    ["player", "Player"],
    ["viewer", "Spectator"],
    ["gm", "Another GM"],
  ]);
  const characters = charactersControl(session, []);
  role.addEventListener("input", () => (characters.node.hidden = role.value !== "player"));
  /** @type {Map<string, string>} The links made on this screen, by the id of their key. */
  const links = new Map();
  const made = keys.view(
    ({ id }) => links.has(id),
    (own) =>
      own.length > 0 &&
      h(
        "div",
        { class: "made" },
        [...own].reverse().map((one) => copyField(`Link for ${one.name}`, `${links.get(one.id)}`)),
        h("small", {}, "Send each before you leave this screen. Whoever has a link can sign in with it."),
      ),
  );
  const invite = async () => {
    const combatants = role.value === "player" ? characters.read() : undefined;
    const { id, key } = await session.call("key.create", { role: role.value, name: name.value, combatants });
    links.set(id, `${playersUrl(session)}/#${new URLSearchParams({ key })}`);
    node.reset();
    characters.node.hidden = false;
    await keys.refresh();
    focusFirst(made, "button");
  };
  const content = h("div", { class: "grid" }, field("Name", name), field("Role", role), characters.node);
  const node = form(content, "Make link", invite);
  return [node, made];
}
