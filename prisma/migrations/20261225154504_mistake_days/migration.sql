-- CreateTable
CREATE TABLE "mistake_days" (
    "tool_id" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "category" TEXT NOT NULL,
    "chain_length" INTEGER NOT NULL,
    "mistakes" INTEGER NOT NULL,
    "retries" DOUBLE PRECISION NOT NULL,
    "tokens" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "mistake_days_pkey" PRIMARY KEY ("tool_id","day","category","chain_length")
);

-- CreateIndex
CREATE INDEX "mistakes_release_idx" ON "mistakes"("release");

-- CreateIndex
CREATE INDEX "rules_status_recommended_idx" ON "rules"("status", "recommended");

-- CreateIndex
CREATE INDEX "rules_approved_revision_idx" ON "rules"("approved_revision");

-- Count the mistakes that are stored already.
INSERT INTO "mistake_days" ("tool_id", "day", "category", "chain_length", "mistakes", "retries", "tokens")
SELECT m."tool_id", coalesce(floor(date_part('epoch', m."time") / 86400)::int, -1),
    coalesce(p."category_override", p."category"),
    CASE WHEN m."fix_call_id" IS NULL THEN 0 ELSE least(greatest(cardinality(m."chain"), 1), 5) END,
    count(*), sum(m."retries"::numeric), sum(m."tokens"::numeric)
FROM "mistakes" m JOIN "patterns" p ON p."id" = m."pattern_id"
GROUP BY 1, 2, 3, 4;
