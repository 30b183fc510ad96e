import type { Category, Kind } from "@/lib/diagnose/mistake.ts";

export const CATEGORY_WORDS: Record<Category | "verbose", { label: string; meaning: string }> = {
  invented: { label: "Invented flags", meaning: "A flag or parameter that the tool lacks or forbids" },
  naming: { label: "Naming", meaning: "The right thing, under another name or value" },
  format: { label: "Format", meaning: "A wrong type, a missing or stray argument" },
  escaping: { label: "Escaping", meaning: "Text that the shell or JSON garbled on the way" },
  impossible: { label: "Impossible operations", meaning: "Something that the tool cannot do at all" },
  verbose: { label: "Verbose output", meaning: "Output that spends many tokens" },
};

export const categoryColor = (category: Category | "verbose"): string => `var(--color-${category})`;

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

export const capitalize = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
