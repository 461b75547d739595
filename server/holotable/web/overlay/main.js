/** The overlay's entry: reads the options and joins a source of results to the screen. */

import { adoptCustomCss } from "./custom-css.js";
import { playDemo } from "./demo.js";
import { follow } from "./feed.js";
import { notify } from "./notice.js";
import { readSettings } from "./settings.js";
import { Stage } from "./stage.js";

// A saved file carries its server and options with it.
const { address = new URL(".", location.href).href, options = "" } = document.body.dataset;
const { settings, problems } = readSettings(options, location.search, location.hash.slice(1));

const root = document.documentElement;
root.dataset.theme = settings.theme;
root.classList.toggle("alone", settings.panels.length === 1);
root.style.setProperty("--scale", String(settings.scale));
adoptCustomCss();
addEventListener("hashchange", () => location.reload());

if (problems.length) notify("options", problems.join(" "));
if (settings.demo) {
  notify("link", "Demo: these rolls are made up.", { stay: true });
  playDemo(new Stage({ ...settings, hold: 0, delay: 0, who: "", character: "" }));
} else if (settings.key) {
  follow(address, settings.key, new Stage(settings));
} else {
  const advice = "This link has no key. Copy the overlay's link from the console, or add #demo=1 to try it.";
  notify("link", advice, { stay: true });
}
