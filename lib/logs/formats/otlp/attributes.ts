import { isObject, type Json, type JsonObject } from "../../../calls/json.ts";
import { numberOf, objectOf, objectsOf } from "../../values.ts";

export function anyValue(wrapper: Json | undefined): Json {
  if (!isObject(wrapper)) return wrapper ?? null;
  if (wrapper.kvlistValue) return attributesOf(objectOf(wrapper.kvlistValue).values);
  if (wrapper.arrayValue) return objectsOf(objectOf(wrapper.arrayValue).values).map(anyValue);
  return (
    wrapper.stringValue ??
    wrapper.string_value ??
    wrapper.boolValue ??
    numberOf(wrapper.intValue ?? wrapper.doubleValue)
  );
}

/** Attributes as a plain object, from OTLP's typed pairs, Jaeger's tags or an object. */
export function attributesOf(value: Json | undefined): JsonObject {
  if (isObject(value)) return value;
  return Object.fromEntries(objectsOf(value).map((pair) => [`${pair.key}`, anyValue(pair.value)]));
}

/** An id in lower-case hex, which some exporters write in base64. */
export function hexId(value: Json | undefined): string | null {
  if (typeof value !== "string" || value === "") return null;
  const isBase64 = value.endsWith("=") && value.length <= 24;
  return isBase64 ? Buffer.from(value, "base64").toString("hex") : value.toLowerCase().replace(/^0x/, "");
}
