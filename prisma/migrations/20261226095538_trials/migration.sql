-- CreateTable
CREATE TABLE "trials" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "harness" TEXT NOT NULL,
    "model" TEXT,
    "dry" BOOLEAN NOT NULL,
    "contract" TEXT,
    "rules" TEXT NOT NULL,
    "release" INTEGER,
    "digest" TEXT,
    "bundle" TEXT,
    "planned" INTEGER NOT NULL,
    "author" TEXT NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "active_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "patience" INTEGER NOT NULL,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "trials_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "trial_runs" (
    "trial_id" TEXT NOT NULL,
    "task" INTEGER NOT NULL,
    "repeat" INTEGER NOT NULL,
    "task_key" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "session_id" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "passed" BOOLEAN,
    "tokens" DOUBLE PRECISION,
    "duration_ms" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "trial_runs_pkey" PRIMARY KEY ("trial_id","task","repeat")
);

-- AddForeignKey
ALTER TABLE "trial_runs" ADD CONSTRAINT "trial_runs_trial_id_fkey" FOREIGN KEY ("trial_id") REFERENCES "trials"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "trials" ADD CONSTRAINT "trials_rules_check" CHECK ("rules" IN ('none', 'draft', 'release'));

ALTER TABLE "trial_runs" ADD CONSTRAINT "trial_runs_ending_check"
  CHECK ("ending" IN ('finished', 'timed_out', 'too_many_calls', 'crashed', 'setup_failed', 'interrupted'));
