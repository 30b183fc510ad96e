-- CreateIndex
CREATE INDEX "mistakes_session_id_call_id_idx" ON "mistakes"("session_id", "call_id");
