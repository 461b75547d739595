/** Meters on a scene, and how far a token gets before a wall. */

import { metersIn } from "./kit/map.js";
import { refusal } from "./text.js";

/** @typedef {{x: number, y: number}} Point */

/** @type {[RegExp, number]} A starship map's units are those of its weapons' ranges. */
const SPACE_UNITS = [/^(|su|(space )?units?)$/, 1];

/** @param {Scene} scene */
function metersPerUnit(scene) {
  const meters = metersIn(scene.grid.units, SPACE_UNITS);
  if (!meters) throw refusal("units", { units: scene.grid.units });
  return meters;
}

/** @param {TokenDocument} token */
function sceneOf(token) {
  return /** @type {Scene} */ (token.parent);
}

/** @param {TokenDocument} token */
export function pixelsPerMeter(token) {
  const scene = sceneOf(token);
  return scene.grid.size / scene.grid.distance / metersPerUnit(scene);
}

/**
 * Where a token's top left corner is stored. Its own `x` and `y` can lag while it glides there.
 * @param {TokenDocument} token
 * @returns {Point}
 */
export function cornerOf({ _source: { x, y } }) {
  return { x, y };
}

/**
 * @param {TokenDocument} token
 * @param {Point} [corner] Where its top left corner would be.
 * @returns {Point}
 */
export function center(token, corner = cornerOf(token)) {
  const { x, y } = token.getCenterPoint({ x: corner.x, y: corner.y });
  return { x, y };
}

/**
 * @param {TokenDocument} from
 * @param {TokenDocument} to
 */
export function metersBetween(from, to) {
  const scene = sceneOf(from);
  const { distance } = scene.grid.measurePath([center(from), center(to)], {});
  return Math.round(Math.hypot(distance, from.elevation - to.elevation) * metersPerUnit(scene) * 100) / 100;
}

/**
 * Degrees clockwise from the top of the map.
 * @param {TokenDocument} from
 * @param {TokenDocument} to
 */
export function headingTo(from, to) {
  const [here, there] = [center(from), center(to)];
  return (Math.atan2(there.x - here.x, here.y - there.y) * 180) / Math.PI;
}

/**
 * How far a token can go toward another before they touch.
 * @param {TokenDocument} from
 * @param {TokenDocument} to
 */
export function pixelsApart(from, to) {
  const [here, there] = [center(from), center(to)];
  const [across, down] = [Math.abs(there.x - here.x), Math.abs(there.y - here.y)];
  const touching = ((from.width + to.width) / 2) * sceneOf(from).grid.size;
  return Math.hypot(across, down) * (1 - touching / Math.max(across, down, touching));
}

/**
 * The farthest grid position on a line that the token can walk to.
 * @param {TokenDocument} token
 * @param {number} heading Degrees clockwise from the top of the map.
 * @param {number} pixels
 * @returns {{to: Point, stopped: boolean}}
 */
export function walk(token, heading, pixels) {
  const { grid, dimensions } = sceneOf(token);
  const from = cornerOf(token);
  const angle = (heading * Math.PI) / 180;
  const longest = Math.min(pixels, Math.hypot(dimensions.width, dimensions.height));
  for (let length = longest; length > 0; length -= grid.size / 2) {
    const line = { x: from.x + length * Math.sin(angle), y: from.y - length * Math.cos(angle) };
    const snapped = token.getSnappedPosition(line);
    const to = { x: Math.round(snapped.x), y: Math.round(snapped.y) };
    const { x, y } = center(token, to);
    const onMap = x > 0 && y > 0 && x < dimensions.width && y < dimensions.height;
    if (onMap && !isWalledOff(token, { x, y })) return { to, stopped: length < pixels };
  }
  return { to: from, stopped: pixels > 0 };
}

/**
 * @param {TokenDocument} token
 * @param {Point} point
 */
export function isWalledOff(token, point) {
  const origin = center(token);
  if (token.object) return Boolean(token.object.checkCollision(point, { origin, type: "move", mode: "any" }));
  // Foundry tests walls only on the scene that this tab is showing.
  const OPEN_DOOR = 1;
  return sceneOf(token).walls.some(({ c: [x, y, x2, y2], move, ds }) => {
    const [start, end] = [
      { x, y },
      { x: x2, y: y2 },
    ];
    const crosses = side(origin, point, start) !== side(origin, point, end);
    return (
      Boolean(move) && ds !== OPEN_DOOR && crosses && side(start, end, origin) !== side(start, end, point)
    );
  });
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Point} point
 */
function side(from, to, point) {
  return Math.sign((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x));
}
