import type { Category, Kind } from "../diagnose/mistake.ts";

// What pages call these. They are here so that a search finds the words that a row shows.

export const KIND_LABELS: Record<Kind, string> = {
  unknown_flag: "Unknown flag",
  unknown_param: "Unknown parameter",
  unknown_command: "Unknown command",
  unknown_tool: "Unknown tool",
  invalid_value: "Invalid value",
  wrong_type: "Wrong type",
  missing_required: "Missing argument",
  unexpected_argument: "Unexpected argument",
  escaping: "Broken escaping",
  other: "Other",
};

export const CATEGORY_LABELS: Record<Category, string> = {
  invented: "Invented flags",
  naming: "Naming",
  format: "Format",
  escaping: "Escaping",
  impossible: "Impossible operations",
};

export const FORM_LABELS = { argv: "Program", json: "Server" };
