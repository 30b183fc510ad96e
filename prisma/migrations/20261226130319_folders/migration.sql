-- AlterTable
ALTER TABLE "calls" ADD COLUMN     "remote" TEXT;

-- AlterTable
ALTER TABLE "failures" ADD COLUMN     "estimated" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "tokens" DOUBLE PRECISION NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "folders" (
    "name" TEXT NOT NULL,
    "remotes" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "apart" BOOLEAN NOT NULL DEFAULT false,
    "merged_into" TEXT,
    "repository" TEXT NOT NULL DEFAULT '',
    "project" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "folders_pkey" PRIMARY KEY ("name")
);

-- CreateIndex
CREATE INDEX "folders_project_idx" ON "folders"("project");

-- The next diagnosis notes each folder, and replaces these with exact figures, except for calls that have expired.
UPDATE "failures" f SET "tokens" = coalesce(c."tokens", 0) + ceil((c."output_size" - coalesce(c."output_cut", 0)) / 4)
FROM "calls" c WHERE c."id" = f."call_id";
UPDATE "sessions" SET "diagnosis_version" = 0;
