-- AlterTable
ALTER TABLE "sessions" ADD COLUMN     "expired_usage" JSON NOT NULL DEFAULT '[]',
ADD COLUMN     "mistaken_count" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "calls" ADD COLUMN     "output_cut" DOUBLE PRECISION;

-- AlterTable
ALTER TABLE "imports" DROP COLUMN "mistakes",
DROP COLUMN "sessions";

-- AlterTable
ALTER TABLE "patterns" ADD COLUMN     "wasted" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "mistakes" ADD COLUMN     "wasted" INTEGER NOT NULL DEFAULT 0;

-- The next diagnosis replaces these with exact figures, except for calls that have expired.
UPDATE "mistakes" SET "wasted" = greatest(0, ("ordinal" = 0)::int + "retries" - ("fix_call_id" IS NOT NULL AND "retries" > 0)::int)
WHERE NOT "silent";
UPDATE "patterns" p SET "wasted" = (SELECT coalesce(sum("wasted"), 0) FROM "mistakes" WHERE "pattern_id" = p."id");
UPDATE "sessions" s SET "mistaken_count" = (SELECT count(DISTINCT "call_id") FROM "mistakes" WHERE "session_id" = s."id")
WHERE "mistake_count" > 0;

-- A call can have moved to another session since its batch was stored.
UPDATE "source_batches" SET "session_ids" = ARRAY(SELECT DISTINCT "session_id" FROM "calls" WHERE "id" = ANY("call_ids"));
