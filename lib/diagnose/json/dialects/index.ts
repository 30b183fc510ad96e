import type { Dialect } from "../issue.ts";
import { ajv } from "./ajv.ts";
import { common } from "./common.ts";
import { harnesses } from "./harnesses.ts";
import { joi } from "./joi.ts";
import { jsonschema } from "./jsonschema.ts";
import { native } from "./native.ts";
import { pydantic } from "./pydantic.ts";
import { structs } from "./structs.ts";
import { web } from "./web.ts";
import { zod } from "./zod.ts";

/** The first sentence that fits both the output and the call wins, so the general ones come last. */
export const VALIDATOR_WORDINGS: Dialect = [
  harnesses,
  zod,
  pydantic,
  structs,
  ajv,
  jsonschema,
  native,
  web,
  joi,
  common,
].flat();
