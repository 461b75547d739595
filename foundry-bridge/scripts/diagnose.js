/** Why a page cannot reach the server. A browser that blocks the connection gives no reason. */

/** @param {URL} url */
function reach({ hostname }) {
  if (/^(localhost|.+\.localhost|127(\.\d+){3}|\[::1])$/.test(hostname)) return "loopback";
  const privateNumbers = /^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$|^\[f[cde]/;
  const privateName = /^[^.:]+$|\.(local|lan|home\.arpa)$/;
  return privateNumbers.test(hostname) || privateName.test(hostname) ? "lan" : "public";
}

/**
 * @param {string} pageUrl
 * @param {string} serverUrl
 * @param {PermissionState | undefined} permission The browser's local-network permission, if it has one.
 * @returns {"mixedContent" | "insecurePage" | "permissionDenied" | "permissionNeeded" | "secureToLocal"
 *   | "certificate" | "unreachable"} A key of the language file.
 */
export function diagnose(pageUrl, serverUrl, permission) {
  const [page, server] = [new URL(pageUrl), new URL(serverUrl)];
  const [securePage, secureServer] = [page, server].map((url) => url.protocol === "https:");
  const [from, to] = [page, server].map((url) => ["public", "lan", "loopback"].indexOf(reach(url)));
  if (securePage && !secureServer && reach(server) !== "loopback") return "mixedContent";
  if (to > from) {
    if (!securePage) return "insecurePage";
    if (permission === "denied") return "permissionDenied";
    if (permission === "prompt") return "permissionNeeded";
    if (!permission && !secureServer) return "secureToLocal";
  }
  return secureServer ? "certificate" : "unreachable";
}

/** @param {string} serverUrl */
export async function diagnoseThisPage(serverUrl) {
  const kind = reach(new URL(serverUrl)) === "loopback" ? "loopback-network" : "local-network";
  // Chrome split its one permission into two; other browsers have neither name.
  const asked = [kind, "local-network-access"].map(async (name) =>
    navigator.permissions.query({ name: /** @type {PermissionName} */ (name) }),
  );
  const permission = await Promise.any(asked).catch(() => undefined);
  return diagnose(location.href, serverUrl, permission?.state);
}
