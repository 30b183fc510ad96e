import { expect, test } from "vitest";
import { RULE_TYPES } from "../../components/rules/words.ts";
import { CALL_STATUSES } from "../calls/call.ts";
import { CATEGORIES, KINDS } from "../diagnose/mistake.ts";
import { importSchema } from "../services/imports/get.ts";
import { PATTERN_STATUSES, REVIEWS } from "../services/patterns/transition.ts";
import { RULE_STATUSES } from "../services/rules/state.ts";
import { ROLES } from "../services/team/roles.ts";
import { onEachDatabase } from "../testing/database.ts";
import { ENDINGS } from "../trials/runs.ts";
import { sql } from "./sql.ts";

// Prisma's schema cannot state a CHECK, so a new word needs a migration written by hand.
const WORDS = {
  patterns_status: PATTERN_STATUSES,
  patterns_review: REVIEWS,
  patterns_kind: KINDS,
  patterns_category: CATEGORIES,
  patterns_category_override: CATEGORIES,
  mistakes_kind: KINDS,
  mistakes_category: CATEGORIES,
  rules_type: RULE_TYPES,
  rules_status: RULE_STATUSES,
  trial_runs_ending: ENDINGS,
  imports_status: importSchema.shape.status.options,
  calls_status: CALL_STATUSES,
  users_role: ROLES,
  invitations_role: ROLES,
};

onEachDatabase("CHECK constraints", (sancho) => {
  test("allow every status and kind that the code knows, and refuse another", async () => {
    const checks = await sancho.db.rows(
      sql`SELECT conname, pg_get_constraintdef(oid) AS text FROM pg_constraint`,
    );
    for (const [column, words] of Object.entries(WORDS)) {
      const { text } = checks.find(({ conname }) => conname === `${column}_check`);
      for (const word of words) expect(text, column).toContain(`'${word}'`);
    }
    const data = { id: "i", label: "", author: "", status: "Done" };
    await expect(sancho.db.prisma.import.create({ data })).rejects.toThrow("imports_status_check");
  });
});
