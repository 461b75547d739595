/** What a browser with no key sees. */

import { h } from "../../common/dom.js";
import { asFragment } from "../signin.js";
import { field, folded, form, panel } from "../widgets.js";

/**
 * @param {(link: URLSearchParams) => unknown} follow
 * @param {string} [problem] Why the last link or key did not work.
 */
export function welcomeScreen(follow, problem) {
  const typed = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
  });
  return h(
    "div",
    { class: "page narrow" },
    panel(
      "Sign in",
      problem && h("p", { class: "notice", role: "alert" }, problem),
      h("p", {}, "Type the short code that your GM shows you, or open the link that they sent."),
      form(field("Link, code or key", typed), "Sign in", () => follow(asFragment(typed.value))),
      folded(
        "I run this server",
        h(
          "p",
          {},
          "Open the link that Holotable printed when it started. It works once; ",
          h("code", {}, "holotable console"),
          " prints a new one.",
        ),
      ),
    ),
  );
}
