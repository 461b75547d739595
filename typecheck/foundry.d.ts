export {};

declare global {
  /** The server's messages and a game system's data, which have no declarations. */
  type Json = Record<string, any>;

  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "holotable.keys": Json;
    "holotable.table": Json;
    "holotable.attachments": Json;
    "holotable.baselines": Json;
    "holotable.ranks": Json;
    "holotable.moves": Json;
    "holotable.tracker": Json;
    "holotable.scene": Json;
    "holotable.told": Json;
    "holotable.sheetRolls": boolean;
    "holotable.fullArmor": string;
  }
}
