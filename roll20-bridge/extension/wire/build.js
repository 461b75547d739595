/** A hash of the Mod's source, filled in when it is packed. Parts that differ in it do not link. */
export const BUILD = "$build";
