/** Inviting players, and every key of the table. */

import { h } from "../../common/dom.js";
import { button, field, form, formDialog, panel, select } from "../widgets.js";
import { Invitations } from "./invitations.js";
import { charactersControl, Keys } from "./keys.js";

/**
 * @import {Session} from "../session.js"
 *
 * @typedef {(method: string, params: Json) => Promise<void>} Invite
 */

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export async function playersScreen(session, signal) {
  const keys = new Keys(session, signal);
  await keys.refresh();
  const invitations = new Invitations(session, keys);
  await invitations.load();
  /** @type {Invite} */
  const invite = async (method, params) => {
    const invitation = await session.call(method, params);
    await keys.refresh();
    await invitations.add(invitation);
  };
  return h(
    "div",
    { class: "page columns" },
    panel("Invite someone", invitations.reach, inviteForm(session, invite), invitations.cards),
    panel(
      "Keys",
      keys.list(
        () => true,
        "This table has no keys.",
        (key) => renewButton(key, invite),
      ),
    ),
  );
}

/**
 * @param {Json} key
 * @param {Invite} invite
 */
function renewButton({ id, name, role }, invite) {
  const warning = () =>
    h(
      "p",
      {},
      `This is for a new phone or a new address. “${name}” keeps their characters, ` +
        "and their old link stops working.",
    );
  const renew = () => invite("invitation.renew", { id });
  const confirm = () => formDialog("Invite them again?", warning(), "Make new invitation", renew);
  const attributes = {
    class: "quiet small",
    "aria-label": `Invite again: ${name}`,
    "data-key": `${id} again`,
  };
  return role === "player" && button("Invite again", confirm, attributes);
}

/**
 * @param {Session} session
 * @param {Invite} invite
 */
function inviteForm(session, invite) {
  const name = h("input", { required: true, autocomplete: "off" });
  const role = select([
    ["player", "Player"],
    ["viewer", "Spectator"],
    ["gm", "Another GM"],
  ]);
  const characters = charactersControl(session, []);
  role.addEventListener("input", () => (characters.node.hidden = role.value !== "player"));
  const submit = async () => {
    const combatants = role.value === "player" ? characters.read() : undefined;
    await invite("invitation.create", { role: role.value, name: name.value, combatants });
    node.reset();
    characters.node.hidden = false;
  };
  const content = h("div", { class: "grid" }, field("Name", name), field("Role", role), characters.node);
  const node = form(content, "Make link", submit);
  return node;
}
