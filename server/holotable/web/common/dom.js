/** Builds elements without parsing markup, so a name can never become a tag. */

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child
 * @typedef {Record<string, any> | null} Attributes
 *   `onclick` and its like take a function, `class` a string or a list, `style` an object of CSS
 *   properties. Null and undefined are left out, and so is false outside `aria-*`.
 */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes, ...children) {
  const element = build(document.createElement(tag), attributes, children);
  // These two ignore a `value` attribute.
  if ((tag === "select" || tag === "textarea") && attributes?.value != null) {
    Object.assign(element, { value: attributes.value });
  }
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS(SVG, tag), attributes, children);
}

/**
 * Replace an element's children, taking them as `h` does.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const shown = children.flat(3).filter((child) => child != null && child !== false);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes | undefined} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value != null) set(element, name, value);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 * @param {any} value
 */
function set(element, name, value) {
  if (name.startsWith("aria-")) element.setAttribute(name, String(value));
  else if (value === false) return;
  else if (name.startsWith("on")) element.addEventListener(name.slice(2).toLowerCase(), value);
  else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
  else if (name !== "style") element.setAttribute(name, value === true ? "" : String(value));
  // The content security policy refuses a style attribute, but not this.
  else for (const property of Object.keys(value)) element.style.setProperty(property, value[property]);
}
