/** A Roll20 tab, as the worker sees it. */
interface Tab {
  type(line: string): void;
}

interface Pairing {
  address: string;
  key: string;
  /** The table's name. */
  table: string;
}

type ServerState = "unpaired" | "idle" | "connecting" | "offline" | "refused" | "standby" | "linked";

interface RelayReport {
  pairing: Omit<Pairing, "key"> | null;
  tabs: number;
  mod: "found" | "silent" | "mismatched";
  server: ServerState;
}
