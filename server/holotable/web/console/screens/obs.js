/** The maker of overlay links. */

import { OPTIONS } from "../../overlay/options.js";
import { fill, h } from "../../common/dom.js";
import { fields } from "../forms/controls.js";
import { chips } from "../forms/scalars.js";
import { ADDRESS } from "../signin.js";
import { button, copyField, form, save } from "../widgets.js";
import { asOptions, prose } from "../words.js";

/**
 * @import {Option} from "../../overlay/options.js"
 * @import {Session} from "../session.js"
 * @import {Keys} from "./keys.js"
 */

const UP_FRONT = ["panels", "theme", "scale"];

/**
 * @param {Session} session
 * @param {Keys} keys
 */
export function overlaySteps(session, keys) {
  const options = optionsControl(session);
  const made = h("div", { class: "made" });
  /** @type {string | undefined} */
  let key;
  const showLink = () => {
    if (!key) return;
    const chosen = { key, ...options.read() };
    const saveFile = async () =>
      save(await session.fetch("overlay.html", JSON.stringify(chosen)), "overlay.html");
    fill(
      made,
      copyField("Overlay link", `${session.publicUrl}/overlay#${new URLSearchParams(chosen)}`),
      h("p", {}, "If OBS may start before Holotable, use a local file. It waits for the server."),
      button("Save as a file", saveFile),
    );
  };
  const makeLink = async () => {
    // A key that was revoked on this screen is of no use to the next link.
    if (!keys.all.some(({ id }) => id === keyId)) {
      ({ key, id: keyId } = await session.call("key.create", { role: "viewer", name: "Overlay" }));
      await keys.refresh();
    }
    showLink();
  };
  /** @type {string | undefined} */
  let keyId;
  const demo = () => open(`${ADDRESS}/overlay#${new URLSearchParams({ ...options.read(), demo: "1" })}`);
  options.node.addEventListener("input", showLink);
  return [
    [
      "Choose what it shows.",
      form(options.node, "Make overlay link", makeLink, { buttons: button("See a demo", demo) }),
      made,
    ],
    "In OBS, add a Browser source, paste the link as its URL, and make it 1920 wide and 1080 high.",
  ];
}

/** @param {Session} session */
function optionsControl(session) {
  const schema = { properties: Object.fromEntries(OPTIONS.map((option) => [option.name, schemaOf(option)])) };
  const everyone = asOptions(session.combatants);
  const who = chips("Only the rolls of", [["pcs", "All player characters"], ...everyone], []);
  const inputs = fields(schema, {}, session.formContext(schema), { upFront: UP_FRONT, own: { who } });
  const read = () => {
    const texts = Object.entries(inputs.read()).map(([name, value]) => [
      name,
      value === true ? "1" : String(value),
    ]);
    const isDefault = (/** @type {string[]} */ [name, text]) =>
      OPTIONS.some((one) => one.name === name && one.default === text);
    return Object.fromEntries(texts.filter((entry) => !isDefault(entry)));
  };
  return { node: inputs.node, read };
}

/**
 * @param {Option} option
 * @returns {Json}
 */
function schemaOf({ type, values, min, max, default: start, description }) {
  const combatant = { type: "string", format: "combatant" };
  const shapes = {
    choices: { type: "array", items: { enum: values }, default: start.split(",") },
    choice: { enum: values, default: start },
    number: { type: "number", minimum: min, maximum: max, default: Number(start) },
    combatants: { type: "array", items: combatant },
    combatant,
    flag: { type: "boolean", default: start === "1" },
  };
  return { ...shapes[type], description: prose(description) };
}
