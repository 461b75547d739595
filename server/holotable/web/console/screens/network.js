/** The admin's switch that lets the local network in. */

import { h } from "../../common/dom.js";
import { field, formDialog, messageOf, once } from "../widgets.js";

/** @import {Session} from "../session.js" */

/**
 * @param {Session} session
 * @param {Json} server What `server.get` returns.
 * @param {(server: Json) => unknown} changed
 */
export function networkSwitch(session, server, changed) {
  const { host } = server.fixed;
  const input = h("input", { type: "checkbox", role: "switch", checked: server.network, disabled: !!host });
  const problem = h("div", { class: "refusal", role: "alert" }, server.network_problem);
  const move = async (/** @type {boolean} */ network) => {
    server = await session.call("server.configure", { network });
    input.checked = server.network;
    problem.replaceChildren();
    await changed(server);
  };
  input.addEventListener("click", (event) => {
    // It shows what the server has done, not what was asked.
    event.preventDefault();
    const network = input.checked;
    const isHere = (/** @type {Json} */ { url, card }) => card && url === location.origin;
    if (network || !server.addresses.some(isHere))
      return once(
        input,
        () => move(network),
        (error) => problem.replaceChildren(messageOf(error)),
      );
    const warning =
      "This page came over the network, so it is shut out too. Carry on at the server’s computer.";
    return formDialog("Shut the network out?", h("p", {}, warning), "Shut it out", () => {
      // No answer can come back.
      move(false).catch(() => {});
    });
  });
  const hint = host
    ? `Holotable was started with --host or HOLOTABLE_HOST set to ${host}, which wins over this switch.`
    : "Everyone still needs an invitation. It is not encrypted, so use it on a network that you trust.";
  return h("div", { class: "fields" }, field("Let the local network in", input, hint), problem);
}
