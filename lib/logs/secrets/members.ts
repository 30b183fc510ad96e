import { isObject, type JsonObject } from "../../calls/json.ts";
import { stemsIn } from "../../lexicon/words.ts";
import { kindOf } from "./names.ts";

const HOLDS_VALUE = /^(?:value|text|keys|default|data|string_?value|content|input|new_?value)$/i;
const DESCRIBES =
  /^(?:name|key|(?:variable|env|parameter|header|field)_?(?:name|key)?|selector|locator|element|target|label|placeholder|type|id|field|css|xpath|description|path|setting|value)$/i;

/** The name that a label such as `#password` or `API key field` gives. */
function nameIn(label: string): string | undefined {
  if (kindOf(label) && !/[ #[]/.test(label)) return label;
  if (label === "SecureString") return "secret";
  if (/two.factor|one.time|\b(?:[m2]fa|otp|pin)\b|(?:verification|security|authentication) code/i.test(label))
    return "otp";
  return (
    /pass(?:word|phrase|code|wd)|\bpwd\b|\bapi[ _-]?key|\b(?:secret|token)\b/i.exec(
      /[ #[]|input|field/i.test(label) ? label : "",
    )?.[0] ?? (kindOf(label) ? label : undefined)
  );
}

/** The name of a whole input, where its operation stores a secret, as `set_repo_secret` does. */
export function nameOfInput(operation: string): string {
  const words = stemsIn(operation.slice(operation.lastIndexOf("/") + 1));
  const isRead = words.some((word) => /^(get|list|read|search|scan|delete)$/.test(word));
  return !isRead && /^(secret|password)$/.test(words.at(-1) ?? "") ? "secret" : "";
}

/**
 * The name that a member goes by. A mere `value` or `text` has that of its object, or the one that a sibling
 * gives, as in `{"name": "DB_PASSWORD", "value": …}` or what is typed into a browser's field.
 */
export function nameOfMember(key: string, object: JsonObject, objectName: string): string {
  if (!HOLDS_VALUE.test(key)) return key;
  // A decision's call.
  if (key === "input" && typeof object.tool === "string" && isObject(object.input))
    return nameOfInput(object.tool);
  for (const [sibling, label] of Object.entries(object)) {
    const describes =
      sibling !== key && typeof label === "string" && label.length <= 100 && DESCRIBES.test(sibling);
    const name = describes ? nameIn(label) : undefined;
    if (name) return name;
  }
  return objectName;
}
