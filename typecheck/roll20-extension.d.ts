/** A Roll20 tab, as the worker sees it. */
interface Tab {
  type(line: string): void;
}

interface Pairing {
  address: string;
  key: string;
  /** Signs the frames. */
  secret: string;
  /** The table's name. */
  table: string;
}

type ServerState = "unpaired" | "idle" | "connecting" | "offline" | "refused" | "standby" | "linked";

interface RelayReport {
  pairing: Pick<Pairing, "address" | "table"> | null;
  tabs: number;
  mod: "found" | "silent" | "mismatched";
  server: ServerState;
}

/** Why a tab cannot send. */
type Obstacle = "no_chat" | "talking_to_myself";

interface PopupReport extends RelayReport {
  obstacles: Obstacle[];
}
