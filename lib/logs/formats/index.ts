import type { Format } from "../format.ts";
import { claudeCode, claudeStreamJson } from "./claude-code.ts";
import { sanchoJsonl } from "./sancho.ts";

/** The first format to recognise a record reads the file, so the least distinctive come last. */
export const FORMATS: Format[] = [claudeStreamJson, claudeCode, sanchoJsonl];
