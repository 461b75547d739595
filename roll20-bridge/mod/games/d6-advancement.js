/** Writes what Character Points have bought, or what an undo has taken away, back to the D6 sheet. */
/* global getObj */

import { fold } from "../../extension/kit/text.js";
import { readerOf } from "../board/tokens.js";
import { dieCode, read } from "../sheets/fields.js";
import { FORCE_SKILLS, SKILL_LISTS } from "./d6-boxes.js";

/** @typedef {import("../sheets/reader.js").Reader} Reader */

/**
 * @param {Reader} reader
 * @param {string} dice
 * @param {string} pips
 * @param {string} code
 */
function writeCode(reader, dice, pips, code) {
  const [whole, part = 0] = code.split(/D\+?/).map(Number);
  if (read(dieCode(dice, pips), reader) === code) return;
  reader.write(dice, whole);
  reader.write(pips, part);
}

/**
 * @param {string} id
 * @param {Json} sheet The server's.
 * @param {string | undefined} attribute The one that governs a skill that has just been learned.
 */
export function writeBack(id, sheet, attribute) {
  // Mooks share their sheet, so one's advancement stays on the server.
  const reader = getObj("character", id) && readerOf(id);
  if (!reader || !sheet.attributes) return;
  const { control, sense, alter, ...skills } = sheet.skills;
  for (const [name, code] of Object.entries({ ...sheet.attributes, control, sense, alter })) {
    // A box that could not be read is not on the server, and keeps what was typed in it.
    if (code || reader.number(name) !== undefined) {
      writeCode(reader, name, `${name}pip`, code ?? "0D");
    }
  }
  if (sheet.move !== (reader.number("move") ?? sheet.move)) reader.write("move", sheet.move);
  for (const { skill, name, code } of sheet.specializations) if (code) skills[`${skill}: ${name}`] = code;
  writeSkills(reader, skills, SKILL_LISTS[attribute ?? ""] ?? SKILL_LISTS.dexterity);
  writePowers(reader, sheet.powers);
  if (sheet.force_sensitive !== (reader.text("forceSensitive") === "1")) {
    reader.write("forceSensitive", Number(sheet.force_sensitive));
  }
}

/**
 * @param {Reader} reader
 * @param {string[]} powers
 */
function writePowers(reader, powers) {
  const unwritten = new Map(powers.map((power) => [fold(power), power]));
  for (const skill of FORCE_SKILLS) {
    for (const row of reader.rows(`${skill}powers`)) {
      const known = unwritten.delete(fold(row.text(`${skill}powername`)));
      if (!known && row.isOwnRow) row.removeRow();
    }
  }
  unwritten.forEach((power) => reader.newRow("controlpowers").write("controlpowername", power));
}

/**
 * @param {Reader} reader
 * @param {Record<string, string>} skills
 * @param {string} listForNew
 */
function writeSkills(reader, skills, listForNew) {
  const lists = Object.values(SKILL_LISTS);
  const rows = lists.flatMap((list) => reader.rows(`${list}s`).map((row) => ({ list, row })));
  const unwritten = new Map(Object.entries(skills).map((skill) => [fold(skill[0]), skill]));
  /** @type {string[]} The codes of rows that the server knows by another spelling. */
  const respelled = [];
  for (const { list, row } of rows) {
    const key = fold(row.text(`${list}name`));
    const [, code] = unwritten.get(key) ?? [];
    unwritten.delete(key);
    if (code) writeCode(row, `${list}dice`, `${list}pip`, code);
    else if (row.isOwnRow) row.removeRow();
    else respelled.push(read(dieCode(`${list}dice`, `${list}pip`), row));
  }
  for (const [name, code] of unwritten.values()) {
    if (respelled.includes(code)) continue;
    const row = reader.newRow(`${listForNew}s`);
    row.write(`${listForNew}name`, name);
    writeCode(row, `${listForNew}dice`, `${listForNew}pip`, code);
  }
}
