/** Signs the frames. The extension fills in its table's secret when the GM copies the Mod from it. */
export const SECRET = "$secret";
export const HAS_SECRET = !SECRET.startsWith("$");
