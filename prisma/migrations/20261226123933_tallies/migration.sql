-- DropIndex
DROP INDEX "calls_session_id_idx";

-- DropIndex
DROP INDEX "mistakes_pattern_id_time_idx";

-- DropIndex
DROP INDEX "mistakes_session_id_idx";

-- AlterTable
ALTER TABLE "sessions" ADD COLUMN     "head" JSON;

-- AlterTable
ALTER TABLE "session_tools" ADD COLUMN     "large" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "imports" ADD COLUMN     "repeats" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "patterns" ADD COLUMN     "stale" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "mistakes" ADD COLUMN     "call_key" TEXT COLLATE "C" NOT NULL DEFAULT '',
ADD COLUMN     "outline" TEXT;

-- CreateTable
CREATE TABLE "working_calls" (
    "session_id" TEXT NOT NULL,
    "call_id" INTEGER NOT NULL,
    "ordinal" INTEGER NOT NULL,
    "call_key" TEXT COLLATE "C" NOT NULL,
    "tool_id" TEXT NOT NULL,
    "outline" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "calls" JSON NOT NULL,

    CONSTRAINT "working_calls_pkey" PRIMARY KEY ("session_id","call_id","ordinal")
);

-- CreateTable
CREATE TABLE "working_outlines" (
    "tool_id" TEXT NOT NULL,
    "outline" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "working_outlines_pkey" PRIMARY KEY ("tool_id","outline")
);

-- CreateTable
CREATE TABLE "mistake_outlines" (
    "tool_id" TEXT NOT NULL,
    "pattern_id" TEXT NOT NULL,
    "outline" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "sessions" INTEGER NOT NULL,
    "retries" DOUBLE PRECISION NOT NULL,
    "tokens" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "mistake_outlines_pkey" PRIMARY KEY ("tool_id","pattern_id","outline")
);

-- CreateTable
CREATE TABLE "pattern_days" (
    "pattern_id" TEXT NOT NULL,
    "tool_id" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "chain_length" INTEGER NOT NULL,
    "mistakes" INTEGER NOT NULL,
    "retries" DOUBLE PRECISION NOT NULL,
    "wasted" INTEGER NOT NULL,
    "tokens" DOUBLE PRECISION NOT NULL,
    "duration_ms" DOUBLE PRECISION NOT NULL,
    "estimated" INTEGER NOT NULL,

    CONSTRAINT "pattern_days_pkey" PRIMARY KEY ("pattern_id","tool_id","day","chain_length")
);

-- CreateIndex
CREATE INDEX "working_calls_outline_call_key_idx" ON "working_calls"("outline", "call_key");

-- CreateIndex
CREATE INDEX "mistake_outlines_pattern_id_idx" ON "mistake_outlines"("pattern_id");

-- CreateIndex
CREATE INDEX "pattern_days_tool_id_idx" ON "pattern_days"("tool_id");

-- CreateIndex
CREATE INDEX "calls_session_id_id_idx" ON "calls"("session_id", "id");

-- CreateIndex
CREATE INDEX "mistakes_pattern_id_time_call_id_idx" ON "mistakes"("pattern_id", "time", "call_id");

-- CreateIndex
CREATE INDEX "mistakes_session_id_pattern_id_idx" ON "mistakes"("session_id", "pattern_id");

-- CreateIndex
CREATE INDEX "mistakes_outline_session_id_call_key_idx" ON "mistakes"("outline", "session_id", "call_key");

-- Each call is an outline of its own, until its session is diagnosed again.
INSERT INTO "working_calls" ("session_id", "call_id", "ordinal", "call_key", "tool_id", "outline", "count", "calls")
SELECT u."session_id", c."id", (entry ->> 1)::int, c."key", u."tool_id", concat_ws(' ', 'w', u."session_id", c."id", entry ->> 1),
  (entry ->> 2)::int, json_build_array(entry)
FROM "session_tools" u CROSS JOIN json_array_elements(u."working") entry JOIN "calls" c ON c."id" = (entry ->> 0)::int
ON CONFLICT DO NOTHING;
ALTER TABLE "session_tools" DROP COLUMN "working";
INSERT INTO "working_outlines" ("tool_id", "outline", "count") SELECT "tool_id", "outline", "count" FROM "working_calls";
UPDATE "session_tools" SET "large" = true WHERE "session_id" IN (SELECT "session_id" FROM "calls" WHERE "fields" IS NOT NULL);

UPDATE "mistakes" SET "outline" = concat_ws(' ', 'm', "call_id", "ordinal") WHERE "detail" IS NOT NULL;
INSERT INTO "mistake_outlines" ("tool_id", "pattern_id", "outline", "count", "sessions", "retries", "tokens")
SELECT "tool_id", "pattern_id", "outline", 1, 1, "retries", "tokens" FROM "mistakes" WHERE "outline" IS NOT NULL;
INSERT INTO "pattern_days" ("pattern_id", "tool_id", "day", "chain_length", "mistakes", "retries", "wasted", "tokens", "duration_ms", "estimated")
SELECT "pattern_id", "tool_id", coalesce(floor(date_part('epoch', "time") / 86400)::int, -1),
  CASE WHEN "fix_call_id" IS NULL THEN 0 ELSE least(greatest(cardinality("chain"), 1), 5) END,
  count(*), sum("retries"), sum("wasted"), sum("tokens"), sum("duration_ms"), sum("estimated"::int)
FROM "mistakes" GROUP BY 1, 2, 3, 4;

UPDATE "patterns" p SET "stale" = true, "sessions" = (SELECT count(DISTINCT "session_id") FROM "mistakes" WHERE "pattern_id" = p."id");
UPDATE "imports" SET "repeats" = true WHERE "status" IN ('reading', 'diagnosing');
UPDATE "sessions" SET "diagnosis_version" = 0;
