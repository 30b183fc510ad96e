import type { Category } from "@/lib/diagnose/mistake.ts";
import { CATEGORY_LABELS, KIND_LABELS } from "@/lib/queries/labels.ts";

export const CATEGORY_WORDS: Record<Category | "verbose", { label: string; meaning: string }> = {
  invented: {
    label: CATEGORY_LABELS.invented,
    meaning: "A flag or parameter that the tool lacks or forbids",
  },
  naming: { label: CATEGORY_LABELS.naming, meaning: "The right thing, under another name or value" },
  format: { label: CATEGORY_LABELS.format, meaning: "A wrong type, a missing or stray argument" },
  escaping: { label: CATEGORY_LABELS.escaping, meaning: "Text that the shell or JSON garbled on the way" },
  impossible: { label: CATEGORY_LABELS.impossible, meaning: "Something that the tool cannot do at all" },
  verbose: { label: "Verbose output", meaning: "Output that spends many tokens" },
};

export const categoryColor = (category: Category | "verbose"): string => `var(--color-${category})`;

export { KIND_LABELS };

export const capitalize = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
