/** The server that this download came from. */
export const SUGGESTED_ADDRESS = "$address";
