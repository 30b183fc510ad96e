-- DropIndex
DROP INDEX "mistakes_release_idx";

-- CreateIndex
CREATE INDEX "mistakes_caused_by_idx" ON "mistakes"("caused_by");
