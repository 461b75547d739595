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
  inlinerolls?: Json[];
  selected?: { _id: string; _type: string }[];
}

declare const state: Json;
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
  /** With several names, the first that the sheet has. */
  attribute?: string | string[];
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
  /** Patterns that these attributes must all match. */
  when: Record<string, RegExp>;
  kind?: unknown;
  sheet: Json;
  /** The part of the first status that no track holds. */
  status?: Json;
  tracks: Track[];
  markers: Marker[];
}

/** A command that stands for one method. `words` name the params before and after "vs". */
interface Mapping {
  /** The community sheet that it reads. */
  title: string;
  /** The first that matches is used, or else the last. */
  layouts: Layout[];
  /** What untouched fields hold, by name or `name|max`. */
  defaults: Record<string, string>;
  /** Read as 0, since the server applies them itself. */
  zeroed: string[];
}
