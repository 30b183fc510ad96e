import { isObject, type Json, type JsonObject, parseJson } from "../calls/json.ts";

// Logs promise nothing about their fields, so readers take each through one of these.

type Field = Json | undefined;

export const objectOf = (value: Field): JsonObject => (isObject(value) ? value : {});

export const objectsOf = (value: Field): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);

export function textOf(value: Field): string | null {
  if (typeof value === "number") return String(value);
  return typeof value === "string" && value !== "" ? value : null;
}

export function numberOf(value: Field): number | null {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : null;
}

const YEAR_3000 = 32_503_680_000_000;
const ZONELESS = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?$/;

/** Epoch milliseconds from a date or from epoch seconds to nanoseconds. A time without a zone is UTC. */
export function timeOf(value: Field): number | null {
  let time = typeof value === "string" && value[4] === "-" ? null : numberOf(value);
  if (time !== null) {
    if (time < 1e11) time *= 1000;
    while (time > YEAR_3000) time /= 1000;
  } else if (typeof value === "string") {
    time = Date.parse(ZONELESS.test(value) ? `${value.replace(" ", "T")}Z` : value);
  }
  return time !== null && time > 0 && time < YEAR_3000 ? Math.floor(time) : null;
}

/** The text of a result that is a string, a list of content blocks, or any other JSON. */
export function contentText(value: Field): string {
  if (value === undefined || value === null) return "";
  if (typeof value === "string") return value;
  const isBlock = (item: Json): boolean =>
    isObject(item) &&
    (typeof item.text === "string" || /image|audio|resource|document|tool_ref/.test(`${item.type}`));
  if (!Array.isArray(value) || !value.every(isBlock)) return JSON.stringify(value);
  return objectsOf(value)
    .map((block) => (typeof block.text === "string" ? block.text : `[${block.type}]`))
    .join("\n");
}

/** Arguments sent as JSON in a string. Text that is no JSON stays text: that is a mistake to record. */
export function argumentsOf(value: Field): Json {
  if (typeof value !== "string") return value ?? {};
  return parseJson(value) ?? value;
}

/** `host/owner/name`, from a git remote's URL or `user@host:path`, and so no password. Null for a local path. */
export function remoteOf(value: Field): string | null {
  const remote = /^(?:[\w+]+:\/\/(?:.*@)?([\w.-]+)(?::\d+)?\/|(?:[^/]*@)?([\w.-]{2,}):(?!\/\/)\/?)([^?#]+)/;
  const [, host, scpHost, path] = remote.exec(textOf(value)?.slice(0, 500) ?? "") ?? [];
  return path ? `${host ?? scpHost}/${path.replace(/(?:\.git)?\/?$/, "")}`.toLowerCase() : null;
}
