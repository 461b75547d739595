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
  /** @type {Json | undefined} What `key.create` gave, until that key is revoked. */
  let issued;
  const showLink = () => {
    if (!issued) return fill(made);
    const wrong = /** @type {HTMLInputElement | null} */ (options.node.querySelector("input:invalid"));
    if (wrong) return fill(made, h("p", {}, `${wrong.labels?.[0]?.textContent}: ${wrong.validationMessage}`));
    const chosen = { key: issued.key, ...options.read() };
    const saveFile = async () =>
      save(await session.fetch("overlay.html", JSON.stringify(chosen)), "overlay.html");
    fill(
      made,
      copyField("Overlay link", `${session.publicUrl}/overlay#${new URLSearchParams(chosen)}`),
      button("Save as a file", saveFile),
    );
  };
  const makeLink = async () => {
    const key = issued ?? (await session.call("key.create", { role: "viewer", name: "Overlay" }));
    await keys.refresh();
    issued = key;
    showLink();
  };
  keys.addEventListener("change", () => {
    if (!issued || keys.all.some(({ id }) => id === issued?.id)) return;
    issued = undefined;
    showLink();
  });
  const demo = () => {
    if (maker.reportValidity())
      open(`${ADDRESS}/overlay#${new URLSearchParams({ ...options.read(), demo: "1" })}`);
  };
  const maker = form(options.node, "Make overlay link", makeLink, { buttons: button("See a demo", demo) });
  options.node.addEventListener("input", showLink);
  return [
    ["Choose what it shows.", maker, made],
    "In OBS, add a Browser source, paste the link as its URL, and make it 1920 wide and 1080 high.",
    "If OBS may start before Holotable, press Save as a file. In the source, tick Local file and choose " +
      "that file in place of the link. It waits for the server.",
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
