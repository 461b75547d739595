/** The "Star Wars FFG API-Compatible" community sheet. */

import { conditions } from "../board/markers.js";
import {
  byName, either, entered, holds, items, joined, leftOut, matching, number, onlyWith, part, positive, read,
  rows, shortened, text, together, unreadable,
} from "../sheets/fields.js";
import { BOXES, CHARACTERISTICS, CRAFT, CUSTOM_IN_A_ROW, TABS, UPGRADES, ZONES } from "./ffg-boxes.js";
import { extraDice } from "./ffg-dice.js";

/**
 * @typedef {import("../sheets/fields.js").Field} Field
 * @typedef {import("./ffg-boxes.js").Tab} Tab
 */

/** @param {string} box */
const figure = (box) => either(part(text(box), /(\d+)/), unreadable(box, "not a number"));
/** @type {(name: string, rank: string) => Field} */
const ranked = (name, rank) => either(joined("{0} {1}", text(name), positive(rank)), text(name));
/** @type {(section: string | undefined, each: unknown) => unknown} */
const rowsIfAny = (section, each) => (section ? rows(section, each) : []);

/** @type {(name: string, damage: string, critical: string, range: string, special: string) => Json} */
const weapon = (name, damage, critical, range, special) => ({
  name: either(text(name), "Weapon"),
  // "+2" and "Brawn + 2" add to Brawn; a plain figure is the whole damage.
  damage: either(figure(damage), 0),
  add_brawn: matching(text(damage), [[/^\D*\+/, true], [/\d/, false]]),
  critical: figure(critical),
  range: text(range),
  qualities: text(special),
});

/** @param {string} owner */
const criticals = (owner) => {
  const name = text(`${owner}-critName`);
  return rows(`crit${owner}`, onlyWith(name, { name, severity: positive(`${owner}-critSeverity`) }));
};

/** @param {Tab} tab */
function weapons({ prefix }) {
  const [name, damage, condition] = [`${prefix}weaponmake`, `${prefix}damage`, `${prefix}weaponcondition`];
  const arm = weapon(name, damage, `${prefix}critical`, `${prefix}weaponrange`, `${prefix}weaponspecial`);
  /** @type {Field} */
  const skill = (reader) => {
    const key = /rank(\w+)/.exec(reader.text(`${prefix}weaponskill`))?.[1];
    if (!key?.startsWith("custom")) return key ?? reader.skipBox(`${prefix}weaponskill`, "not a skill");
    const unnamed = leftOut(joined("{0}: skill", arm.name), "that custom skill has no name");
    return read(either(text(prefix + key), unnamed), reader);
  };
  const usable = matching(text(condition), [
    [/unusable/, leftOut(arm.name, "too damaged to use")],
    [/^/, { ...arm, skill, modifier: extraDice(`${prefix}weapondice`, condition) }],
  ]);
  return rows(`${prefix}weapons`, onlyWith(entered(name, damage), usable));
}

/** @param {Tab} tab */
function features({ id, prefix, talents, powers }) {
  /** @type {Field} Named as "Move (Range 2, Strength)". */
  const power = (reader) => {
    const name = reader.text(`${prefix}forcepowername`);
    const upgrades = read(UPGRADES.map(([type, rank]) => ranked(prefix + type, prefix + rank)), reader);
    return name ? shortened(upgrades.length ? `${name} (${upgrades.join(", ")})` : name) : undefined;
  };
  return together(
    talents ? rows(talents, ranked(`${prefix}talentname`, `${prefix}talentrank`)) : items(`${prefix}talents`),
    rowsIfAny(powers, power),
    rowsIfAny(id === "character" ? "signature" : undefined, text("sigabilityname")),
  );
}

/**
 * @param {Pick<Layout, "id" | "when" | "kind">} layout
 * @param {Tab} tab
 * @param {Json} [more] The fields that only this tab has.
 * @returns {Layout}
 */
function character(layout, tab, more = {}) {
  const { prefix, stats, skills, custom, customRows, powers } = tab;
  /** @param {(key: string) => unknown} value */
  const bySkill = (value) => {
    const own = (/** @type {string} */ key) => ({ name: text(prefix + key), value: value(key) });
    const listed = skills.map((key) => ({ name: key, value: value(key) }));
    return byName(together(listed, custom.map(own), rowsIfAny(customRows, own(CUSTOM_IN_A_ROW))));
  };
  /** @type {(talent: RegExp) => Field} */
  const ranksIn = (talent) => (reader) => {
    /** @type {string[]} */
    const held = read(features(tab), reader).filter((/** @type {string} */ name) => talent.test(name));
    return held.reduce((sum, name) => sum + Number(/\d+/.exec(name) ?? 1), 0) || undefined;
  };
  return {
    ...layout,
    signs: entered(`${stats}wounds|max`),
    sheet: {
      characteristics: Object.fromEntries(CHARACTERISTICS.map((name) => [name, number(prefix + name)])),
      skills: bySkill((key) => positive(`${prefix}rank${key}`)),
      skill_modifiers: bySkill((key) => extraDice(`${prefix}dice${key}`)),
      skill_characteristics: bySkill((key) => {
        return /^(Lightsaber|custom)/.test(key) ? part(text(`${prefix}char${key}`), /([a-z]+)\}/) : undefined;
      }),
      soak: number(`${stats}soak`),
      wound_threshold: positive(`${stats}wounds|max`),
      strain_threshold: positive(`${stats}strain|max`),
      defense: { melee: number(`${stats}meleedefense`), ranged: number(`${stats}rangeddefense`) },
      force_rating: powers && positive(`${prefix}forcerating`),
      adversary: ranksIn(/^adversary/i),
      durable: ranksIn(/^durable/i),
      features: features(tab),
      modifiers_hold_talents: true,
      weapons: weapons(tab),
      ...more,
    },
    status: { criticals: criticals(tab.id) },
    tracks: [
      { field: "wounds", bar: 1, max: ["wound_threshold", "minions.count"], attribute: `${stats}wounds` },
      { field: "strain", bar: 2, max: ["strain_threshold"], attribute: `${stats}strain` },
      { field: "committed", attribute: powers && `${prefix}forcecommitted` },
    ],
    markers: [
      { marker: "dead", field: "dead", is: true },
      { marker: "skull", field: "defeated", is: true },
      { marker: "all-for-one", count: "minions" },
      { marker: "broken-heart", count: "criticals" },
      ...conditions(
        ["back-pain", "prone"],
        ["white-tower", "cover"],
        ["pummeled", "staggered"],
        ["padlock", "immobilized"],
        ["half-haze", "disoriented"],
        ["fishing-net", "ensnared"],
        ["chemical-bolt", "burning"],
        ["grab", "disarmed"],
        ["archery-target", "aiming"],
      ),
    ],
  };
}

/**
 * @param {"space" | "planetary"} type
 * @param {Layout["when"]} when
 * @returns {Layout}
 */
function vehicle(type, when) {
  const gun = `${type}Weapon`;
  const arm = weapon(`${gun}Name`, `${gun}Dmg`, `${gun}Crit`, `${gun}Range`, `${gun}Special`);
  const heavy = leftOut(joined("{0}: Ranged (Heavy)", arm.name), "a vehicle's weapons take Gunnery");
  const skill = matching(text(`${gun}Skill`), [[/Heavy/, heavy]]);
  return {
    id: `${type} vehicle`,
    when,
    signs: entered(`${type}-hull_trauma|max`),
    kind: "vehicle",
    sheet: {
      silhouette: positive(`${type}-silhouette`),
      speed: number(`${type}-speed`),
      handling: number(`${type}-handling`),
      armor: number(`${type}-ship_armor`),
      hull_trauma_threshold: positive(`${type}-hull_trauma|max`),
      system_strain_threshold: positive(`${type}-system_strain|max`),
      defense: Object.fromEntries(ZONES.map((zone) => [zone, number(`${type}-def${zone}`)])),
      weapons: rows(
        `${gun}s`,
        onlyWith(entered(`${gun}Name`, `${gun}Dmg`), { ...arm, skill, modifier: extraDice(`${gun}Dice`) }),
      ),
    },
    status: { criticals: criticals(CRAFT[type]) },
    tracks: [
      { field: "hull_trauma", bar: 1, max: ["hull_trauma_threshold"], attribute: `${type}-hull_trauma` },
      {
        field: "system_strain",
        bar: 2,
        max: ["system_strain_threshold"],
        attribute: `${type}-system_strain`,
      },
      { field: "speed", bar: 3, max: ["speed"], attribute: `${type}-speed_current` },
    ],
    markers: [
      { marker: "dead", field: "destroyed", is: true },
      { marker: "skull", field: "defeated", is: true },
      { marker: "spanner", count: "criticals" },
    ],
  };
}

const MINIONS = {
  count: positive("npc-minion-group-size"),
  skills: [...TABS.npc.skills, ...TABS.npc.custom].map((key) => {
    return onlyWith(positive(`npc-minionskill${key}`), key.startsWith("custom") ? text(`npc-${key}`) : key);
  }),
};
const NPC_KIND = either(onlyWith(holds("npc-type", "nemesis"), "key_npc"), "npc");
const OBLIGATION = { name: text("obligationtype1"), value: positive("obligationmag1") };

/** @param {string} page */
const vehiclePage = (page) => onlyWith(holds("pcgm", "2"), holds("v-sheet", page));
/** @type {Field} The tab opens on the starship's page, even where only the other has been filled in. */
const onlyPlanetary = (reader) =>
  !reader.own("space-hull_trauma|max") && read(entered("planetary-hull_trauma|max"), reader);

/** @type {Mapping} */
export const FFG = {
  title: "Star Wars FFG API-Compatible",
  layouts: [
    character({ id: "riding beast", when: vehiclePage("3") }, TABS.beast, {
      silhouette: number("transport-beast-silhouette"),
    }),
    vehicle("planetary", either(vehiclePage("2"), onlyWith(vehiclePage("1"), onlyPlanetary))),
    vehicle("space", vehiclePage("1")),
    character({ id: "companion", when: holds("pcgm", "4") }, TABS.companion),
    character({ id: "NPC", when: holds("pcgm", "5"), kind: NPC_KIND }, TABS.npc, {
      minions: onlyWith(holds("npc-type", "minion"), MINIONS),
    }),
    character({ id: "character", when: holds("pcgm", "1") }, TABS.character, {
      obligations: rows("obligation", onlyWith(OBLIGATION.value, OBLIGATION)),
    }),
  ],
  boxes: BOXES,
};
