/** Signs the frames. Each download has its own, written into the Mod and the extension alike. */
export const SECRET = "$secret";
