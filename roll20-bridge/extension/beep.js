/**
 * Keeps Roll20 from beeping for the Mod's hidden whispers. It runs among the page's own scripts, since
 * the sound comes from an element that is never put on the page.
 */

{
  const { play } = HTMLMediaElement.prototype;

  // Roll20 adds a message before it beeps for it.
  const latestIsFrame = () => {
    const latest = [...document.querySelectorAll("#textchat .message")].at(-1);
    return latest?.querySelector("div[style*=none]")?.textContent?.startsWith("HOLOTABLEM");
  };

  HTMLMediaElement.prototype.play = function () {
    return this.src.includes("/sounds/beep.") && latestIsFrame() ? Promise.resolve() : play.call(this);
  };
}
