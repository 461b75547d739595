// The part of Roll20's sandbox that the Mod uses.

interface Roll20Object {
  id: string;
  get(property: string): any;
  set(values: Json): void;
  setWithWorker?(values: Json): void;
  remove(): void;
}

interface ChatMessage {
  who: string;
  playerid: string;
  type: string;
  content: string;
  origRoll?: string;
  /** On a roll from a sheet's button, in some games. */
  rolledByCharacterId?: string;
  inlinerolls?: Json[];
  selected?: { _id: string; _type: string }[];
}

declare const state: Json;
/** The FFG sheet's own dice roller, where the GM runs it. Mods share their globals. */
declare const eote: unknown;
declare function on(event: string, handler: (...given: any[]) => void): void;
declare function log(text: string): void;
declare function Campaign(): Roll20Object;
declare function getObj(type: string, id: string): Roll20Object | undefined;
declare function findObjs(properties: Json): Roll20Object[];
declare function createObj(type: string, properties: Json): Roll20Object;
declare function getAttrByName(character: string, name: string, part: string): unknown;
declare function playerIsGM(player: string): boolean;
declare function sendChat(speaker: string, text: string, callback: null, options: Json): void;
declare function setTimeout(run: () => void, milliseconds: number): number;
declare function clearTimeout(timer: number | undefined): void;

// The mappings in mod/games/.

/** A status field, and where Roll20 shows it. */
interface Track {
  field: string;
  attribute?: string;
  /** Until someone fills in the attribute, the field is at its most, whatever the sheet shows. */
  startsFull?: boolean;
  /** The rows that the sheet adds up to make the attribute, and their two boxes. */
  ledger?: { section: string; note: string; amount: string };
  bar?: 1 | 2 | 3;
  /** The bar's length: a number, or the product of these fields of the table's sheet. */
  max?: number | string[];
  /** For a field of words: a bar shows the place in this list. */
  levels?: string[];
  /** What the attribute holds at each place. */
  written?: string[];
  /** The place that a written value stands for, where several share it. */
  means?: Record<string, number>;
}

/** A status marker, shown for a condition or for one value of a status field. */
interface Marker {
  marker: string;
  condition?: string;
  field?: string;
  is?: string | boolean;
  /** A status field whose number, or length, is shown on the marker. It is hidden at 0. */
  count?: string;
}

/** One tab or type of a sheet. */
interface Layout {
  id: string;
  /** A field that says whether this is the tab that is open. */
  when: unknown;
  /** A field that says whether this tab has been filled in. */
  signs?: unknown;
  kind?: unknown;
  sheet: Json;
  /** The part of the first status that no track holds. */
  status?: Json;
  /** A field that lists the skills to make token actions for, best first. Without it, none are made. */
  mainSkills?: unknown;
  tracks: Track[];
  markers: Marker[];
}

/** Starting values by `section:name` in lower case. A name may end in `|max`. */
type Boxes = Map<string, string>;

/** How one game's sheet is read. */
interface Mapping {
  /** The community sheet that it reads. */
  title: string;
  /** The first that is open is used; or else the last that has been filled in; or else the last. */
  layouts: Layout[];
  /** Every box that the layouts read. Roll20 keeps no attribute for one that is untouched. */
  boxes: Boxes;
  /** Read as 0, since the server applies them itself. */
  zeroed?: string[];
}
