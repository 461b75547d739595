/** Inviting players, and every key of the table. */

import { fill, h } from "../../common/dom.js";
import { chips } from "../forms/scalars.js";
import { copyField, field, focusFirst, form, panel, select } from "../widgets.js";
import { asOptions } from "../words.js";
import { Keys } from "./keys.js";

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
  const everyone = session.combatants.sort(
    (one, other) => Number(other.kind === "pc") - Number(one.kind === "pc"),
  );
  const characters = chips("Plays", asOptions(everyone), []);
  role.addEventListener("input", () => (characters.node.hidden = role.value !== "player"));
  const made = h("div", { class: "made" });
  const invite = async () => {
    const combatants = role.value === "player" ? characters.read() : undefined;
    if (combatants?.length === 0) throw new Error("Tick at least one character for this player.");
    const { key } = await session.call("key.create", { role: role.value, name: name.value, combatants });
    fill(
      made,
      copyField(`Link for ${name.value}`, `${playersUrl(session)}/#${new URLSearchParams({ key })}`),
      h("small", {}, "Send it now: it is shown only once, and whoever has it can sign in."),
    );
    node.reset();
    characters.node.hidden = false;
    focusFirst(made, "button");
    await keys.refresh();
  };
  const content = h("div", { class: "grid" }, field("Name", name), field("Role", role), characters.node);
  const node = form(content, "Make link", invite);
  return [node, made];
}
