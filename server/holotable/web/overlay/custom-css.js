/**
 * OBS applies its Custom CSS box by adding a style element once the page has loaded. The content
 * security policy ignores such elements, so inside OBS their text is adopted as a style sheet.
 */
export function adoptCustomCss() {
  if (!("obsstudio" in window)) return;
  const adopt = () => {
    const ignored = [...document.head.querySelectorAll("style")].filter((style) => !style.sheet);
    document.adoptedStyleSheets = ignored.map((style) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(style.textContent ?? "");
      return sheet;
    });
  };
  new MutationObserver(adopt).observe(document.head, { childList: true });
  adopt();
}
