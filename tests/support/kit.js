// For `node --import`. A bridge's download carries the kit; in a checkout it is among the pages.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const KIT = new URL("../../server/holotable/web/kit/", import.meta.url);

if (isMainThread) register(import.meta.url);

export function resolve(specifier, context, next) {
  const [, name] = specifier.split("/kit/");
  return next(name ? new URL(name, KIT).href : specifier, context);
}
