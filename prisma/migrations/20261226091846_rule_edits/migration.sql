-- AlterTable
ALTER TABLE "contracts" ADD COLUMN     "given" JSON;

-- CreateTable
CREATE TABLE "changes" (
    "id" TEXT NOT NULL,
    "actor_id" TEXT NOT NULL,
    "needs" TEXT NOT NULL,
    "result" JSON NOT NULL,
    "steps" JSON NOT NULL,
    "undone" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "changes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rule_edits" (
    "rule_id" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'proposed',
    "recommended" BOOLEAN NOT NULL DEFAULT false,
    "assessment" JSON,
    "problems" JSONB NOT NULL DEFAULT '[]',

    CONSTRAINT "rule_edits_pkey" PRIMARY KEY ("rule_id")
);

-- CreateIndex
CREATE INDEX "changes_created_at_idx" ON "changes"("created_at");

-- AddForeignKey
ALTER TABLE "rule_edits" ADD CONSTRAINT "rule_edits_rule_id_fkey" FOREIGN KEY ("rule_id") REFERENCES "rules"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A rule's row described its latest revision. Where another is in force, the latest becomes its edit:
-- declined if it was, or if a release held it and a rollback took it away.
INSERT INTO "rule_edits" ("rule_id", "revision", "status", "recommended", "assessment", "problems")
SELECT r."id", r."revision",
    CASE WHEN r."status" = 'declined' OR EXISTS (
        SELECT FROM "release_rules" l WHERE l."rule_id" = r."id" AND l."revision" = r."revision")
      THEN 'declined' ELSE 'proposed' END,
    r."recommended", r."assessment", r."problems"
FROM "rules" r WHERE r."approved_revision" <> r."revision";

-- The row now describes what is in force. Marking its tool stale brings its summary and backtest.
UPDATE "rules" r SET "revision" = v."revision", "type" = v."body" ->> 'type', "recommended" = false,
    "origin" = CASE WHEN v."author_id" = 'sancho' THEN 'sancho' ELSE r."origin" END,
    "assessment" = NULL, "tally" = NULL, "absorbed" = 0, "tokens_saved" = 0, "problems" = '[]'
FROM "rule_revisions" v
WHERE v."rule_id" = r."id" AND v."revision" = r."approved_revision" AND r."approved_revision" <> r."revision";

UPDATE "rules" SET "status" = 'approved' WHERE "approved_revision" IS NOT NULL AND "status" <> 'approved';

UPDATE "rule_patterns" l SET "share" = coalesce((
    SELECT c."share" FROM "rule_coverage" c JOIN "rules" r ON r."id" = c."rule_id" AND r."revision" = c."revision"
    WHERE c."rule_id" = l."rule_id" AND c."pattern_id" = l."pattern_id"), 0)
WHERE l."rule_id" IN (SELECT "rule_id" FROM "rule_edits");

UPDATE "tools" SET "stale_since" = coalesce("stale_since", now()), "changes" = "changes" + 1
WHERE "id" IN (SELECT r."tool_id" FROM "rules" r JOIN "rule_edits" e ON e."rule_id" = r."id");

-- Of what people gave, only the latest was kept.
UPDATE "contracts" c SET "given" = t."given" FROM "tools" t
WHERE t."id" = c."tool_id" AND t."contract_version" = c."version";

ALTER TABLE "rules" ADD CONSTRAINT "rules_in_force_check"
  CHECK ("approved_revision" IS NOT DISTINCT FROM CASE WHEN "status" = 'approved' THEN "revision" END);

ALTER TABLE "rule_edits" ADD CONSTRAINT "rule_edits_status_check" CHECK ("status" IN ('proposed', 'declined'));

ALTER TABLE "rules" ADD CONSTRAINT "rules_status_check"
  CHECK ("status" IN ('proposed', 'approved', 'declined', 'retired')) NOT VALID;

ALTER TABLE "rules" ADD CONSTRAINT "rules_origin_check" CHECK ("origin" IN ('sancho', 'person', 'model')) NOT VALID;
