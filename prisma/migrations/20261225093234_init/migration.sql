-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "sessions" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "harness" TEXT NOT NULL DEFAULT '',
    "model" TEXT NOT NULL DEFAULT '',
    "project" TEXT NOT NULL DEFAULT '',
    "started_at" TIMESTAMPTZ(3),
    "ended_at" TIMESTAMPTZ(3),
    "call_count" INTEGER NOT NULL DEFAULT 0,
    "mistake_count" INTEGER NOT NULL DEFAULT 0,
    "stale_since" TIMESTAMPTZ(3),
    "diagnosis_version" INTEGER NOT NULL DEFAULT 0,
    "usage" JSON NOT NULL DEFAULT '[]',
    "received_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "calls" (
    "id" SERIAL NOT NULL,
    "key" TEXT NOT NULL,
    "log_id" TEXT,
    "session_id" TEXT NOT NULL,
    "agent" TEXT,
    "position" INTEGER NOT NULL,
    "batch" TEXT,
    "time" TIMESTAMPTZ(3),
    "harness" TEXT NOT NULL,
    "harness_version" TEXT,
    "model" TEXT,
    "project" TEXT,
    "server" TEXT,
    "name" TEXT,
    "commands" JSON NOT NULL,
    "input" JSON NOT NULL,
    "status" TEXT NOT NULL,
    "exit_code" DOUBLE PRECISION,
    "output" TEXT NOT NULL,
    "output_size" DOUBLE PRECISION NOT NULL,
    "duration_ms" DOUBLE PRECISION,
    "tokens" DOUBLE PRECISION,
    "release" INTEGER,
    "decision" TEXT,
    "expired" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "calls_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "session_tools" (
    "session_id" TEXT NOT NULL,
    "tool_id" TEXT NOT NULL,
    "troubled" BOOLEAN NOT NULL,
    "working" JSON NOT NULL,

    CONSTRAINT "session_tools_pkey" PRIMARY KEY ("session_id","tool_id")
);

-- CreateTable
CREATE TABLE "tool_usage" (
    "day" INTEGER NOT NULL,
    "tool_id" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "harness" TEXT NOT NULL,
    "release" INTEGER NOT NULL,
    "era" INTEGER NOT NULL DEFAULT 0,
    "calls" INTEGER NOT NULL,
    "invoked" INTEGER NOT NULL,
    "failed" INTEGER NOT NULL,
    "mistaken" INTEGER NOT NULL,

    CONSTRAINT "tool_usage_pkey" PRIMARY KEY ("tool_id","day","project","model","harness","release","era")
);

-- CreateTable
CREATE TABLE "day_usage" (
    "day" INTEGER NOT NULL,
    "project" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "harness" TEXT NOT NULL,
    "release" INTEGER NOT NULL,
    "calls" INTEGER NOT NULL,
    "mistaken" INTEGER NOT NULL,

    CONSTRAINT "day_usage_pkey" PRIMARY KEY ("day","project","model","harness","release")
);

-- CreateTable
CREATE TABLE "command_usage" (
    "day" INTEGER NOT NULL,
    "tool_id" TEXT NOT NULL,
    "command" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "calls" INTEGER NOT NULL,
    "output_tokens" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "command_usage_pkey" PRIMARY KEY ("tool_id","command","day","project","model")
);

-- CreateTable
CREATE TABLE "catalog" (
    "row" INTEGER NOT NULL DEFAULT 1,
    "id" TEXT NOT NULL,
    "public_key" TEXT NOT NULL,
    "private_key" TEXT NOT NULL,
    "settings" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "catalog_pkey" PRIMARY KEY ("row")
);

-- CreateTable
CREATE TABLE "audit" (
    "id" SERIAL NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor_id" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "detail" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "audit_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "decisions" (
    "id" TEXT NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL,
    "release" INTEGER,
    "adapter" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "call_key" TEXT,
    "call" JSON,
    "rewritten" JSON,
    "steps" JSON NOT NULL,
    "call_id" INTEGER,
    "joined" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "decisions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "decision_tags" (
    "decision_id" TEXT NOT NULL,
    "call_id" INTEGER NOT NULL,

    CONSTRAINT "decision_tags_pkey" PRIMARY KEY ("decision_id")
);

-- CreateTable
CREATE TABLE "runtimes" (
    "name" TEXT NOT NULL,
    "adapter" TEXT NOT NULL,
    "release" INTEGER NOT NULL,
    "decisions" INTEGER NOT NULL,
    "last_seen" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "runtimes_pkey" PRIMARY KEY ("name","adapter","release")
);

-- CreateTable
CREATE TABLE "hits" (
    "id" SERIAL NOT NULL,
    "call_id" INTEGER,
    "decision_id" TEXT,
    "rule_id" TEXT,
    "tool_id" TEXT NOT NULL,
    "layer" TEXT NOT NULL,
    "effect" TEXT NOT NULL,
    "decisive" BOOLEAN NOT NULL,
    "worked" BOOLEAN,
    "suspect" BOOLEAN NOT NULL,
    "tokens" DOUBLE PRECISION NOT NULL,
    "release" INTEGER NOT NULL,
    "time" TIMESTAMPTZ(3),
    "project" TEXT NOT NULL,
    "model" TEXT NOT NULL,

    CONSTRAINT "hits_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rule_coverage" (
    "pattern_id" TEXT NOT NULL,
    "rule_id" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "share" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "rule_coverage_pkey" PRIMARY KEY ("pattern_id","rule_id","revision")
);

-- CreateTable
CREATE TABLE "webhook" (
    "row" INTEGER NOT NULL DEFAULT 1,
    "url" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "dashboard_url" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "webhook_pkey" PRIMARY KEY ("row")
);

-- CreateTable
CREATE TABLE "outbox" (
    "id" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "due_at" TIMESTAMPTZ(3),
    "delivered_at" TIMESTAMPTZ(3),
    "error" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "outbox_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "adviser" (
    "row" INTEGER NOT NULL DEFAULT 1,
    "base_url" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "key" TEXT,

    CONSTRAINT "adviser_pkey" PRIMARY KEY ("row")
);

-- CreateTable
CREATE TABLE "advice" (
    "id" SERIAL NOT NULL,
    "pattern_id" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "explanation" TEXT,
    "rule_id" TEXT,
    "error" TEXT,
    "tokens" INTEGER NOT NULL,
    "duration_ms" INTEGER NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "advice_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "imports" (
    "id" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'reading',
    "error" TEXT,
    "bytes_total" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "bytes_read" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "files" INTEGER NOT NULL DEFAULT 0,
    "sessions" INTEGER NOT NULL DEFAULT 0,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "new_calls" INTEGER NOT NULL DEFAULT 0,
    "mistakes" INTEGER NOT NULL DEFAULT 0,
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "active_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "imports_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sources" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "files" INTEGER NOT NULL DEFAULT 0,
    "formats" TEXT[],
    "complete" BOOLEAN NOT NULL DEFAULT false,
    "skipped" JSONB NOT NULL DEFAULT '[]',

    CONSTRAINT "sources_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "import_sources" (
    "import_id" TEXT NOT NULL,
    "source_id" TEXT NOT NULL,

    CONSTRAINT "import_sources_pkey" PRIMARY KEY ("import_id","source_id")
);

-- CreateTable
CREATE TABLE "source_batches" (
    "id" SERIAL NOT NULL,
    "source_id" TEXT NOT NULL,
    "call_ids" INTEGER[],
    "session_ids" TEXT[],

    CONSTRAINT "source_batches_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "patterns" (
    "id" TEXT NOT NULL,
    "tool_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "command" TEXT NOT NULL DEFAULT '',
    "param" TEXT NOT NULL DEFAULT '',
    "token" TEXT,
    "replacement" TEXT,
    "wrong" TEXT NOT NULL DEFAULT '',
    "fix" TEXT,
    "category" TEXT NOT NULL,
    "category_override" TEXT,
    "written" BOOLEAN NOT NULL DEFAULT false,
    "review" TEXT NOT NULL DEFAULT 'new',
    "status" TEXT NOT NULL DEFAULT 'new',
    "layer" INTEGER NOT NULL DEFAULT 1,
    "reviewed_at" TIMESTAMPTZ(3),
    "snoozed_until" TIMESTAMPTZ(3),
    "snoozed_to_count" INTEGER,
    "dismiss_reason" TEXT,
    "regressed_at" TIMESTAMPTZ(3),
    "acknowledged_at" TIMESTAMPTZ(3),
    "acknowledged_call" INTEGER,
    "announced" TEXT,
    "assignee" TEXT,
    "merged_into_id" TEXT,
    "count" INTEGER NOT NULL DEFAULT 0,
    "sessions" INTEGER NOT NULL DEFAULT 0,
    "retries" INTEGER NOT NULL DEFAULT 0,
    "tokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "duration_ms" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "estimated" BOOLEAN NOT NULL DEFAULT false,
    "first_seen" TIMESTAMPTZ(3),
    "last_seen" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "patterns_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "fingerprints" (
    "id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "pattern_id" TEXT NOT NULL,

    CONSTRAINT "fingerprints_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "mistakes" (
    "call_id" INTEGER NOT NULL,
    "ordinal" INTEGER NOT NULL,
    "session_id" TEXT NOT NULL,
    "tool_id" TEXT NOT NULL,
    "pattern_id" TEXT NOT NULL,
    "origin_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "token" TEXT,
    "param" TEXT NOT NULL DEFAULT '',
    "command" TEXT NOT NULL,
    "category" TEXT NOT NULL,
    "time" TIMESTAMPTZ(3),
    "project" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "harness" TEXT NOT NULL,
    "release" INTEGER,
    "era" INTEGER NOT NULL DEFAULT 0,
    "answered" BOOLEAN NOT NULL DEFAULT false,
    "caused_by" TEXT,
    "silent" BOOLEAN NOT NULL,
    "fix_call_id" INTEGER,
    "chain" INTEGER[],
    "retries" DOUBLE PRECISION NOT NULL,
    "tokens" DOUBLE PRECISION NOT NULL,
    "duration_ms" DOUBLE PRECISION NOT NULL,
    "estimated" BOOLEAN NOT NULL,
    "detail" JSON,

    CONSTRAINT "mistakes_pkey" PRIMARY KEY ("call_id","ordinal")
);

-- CreateTable
CREATE TABLE "failure_groups" (
    "id" TEXT NOT NULL,
    "tool_id" TEXT NOT NULL,
    "signature" TEXT NOT NULL,
    "promoted" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "failure_groups_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "failures" (
    "call_id" INTEGER NOT NULL,
    "session_id" TEXT NOT NULL,
    "group_id" TEXT NOT NULL,
    "time" TIMESTAMPTZ(3),
    "project" TEXT NOT NULL,
    "model" TEXT NOT NULL,

    CONSTRAINT "failures_pkey" PRIMARY KEY ("call_id")
);

-- CreateTable
CREATE TABLE "comments" (
    "id" SERIAL NOT NULL,
    "pattern_id" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "comments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rules" (
    "id" TEXT NOT NULL,
    "tool_id" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'proposed',
    "origin" TEXT NOT NULL,
    "proposal_key" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "approved_revision" INTEGER,
    "summary" TEXT NOT NULL,
    "recommended" BOOLEAN NOT NULL DEFAULT false,
    "assessment" JSON,
    "tally" JSON,
    "absorbed" INTEGER NOT NULL DEFAULT 0,
    "tokens_saved" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "problems" JSONB NOT NULL DEFAULT '[]',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "rules_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rule_revisions" (
    "rule_id" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "body" JSON NOT NULL,
    "author_id" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "rule_revisions_pkey" PRIMARY KEY ("rule_id","revision")
);

-- CreateTable
CREATE TABLE "rule_patterns" (
    "rule_id" TEXT NOT NULL,
    "pattern_id" TEXT NOT NULL,
    "share" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "rule_patterns_pkey" PRIMARY KEY ("rule_id","pattern_id")
);

-- CreateTable
CREATE TABLE "releases" (
    "number" INTEGER NOT NULL,
    "author" TEXT NOT NULL,
    "note" TEXT NOT NULL,
    "rollback_of" INTEGER,
    "bundle" TEXT NOT NULL,
    "last_call_id" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "releases_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "release_rules" (
    "release_number" INTEGER NOT NULL,
    "rule_id" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,

    CONSTRAINT "release_rules_pkey" PRIMARY KEY ("release_number","rule_id")
);

-- CreateTable
CREATE TABLE "users" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "email_verified" BOOLEAN NOT NULL DEFAULT true,
    "image" TEXT,
    "role" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sign_ins" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "ip_address" TEXT,
    "user_agent" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "sign_ins_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "accounts" (
    "id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "provider_id" TEXT NOT NULL,
    "account_id" TEXT NOT NULL,
    "password" TEXT,
    "access_token" TEXT,
    "refresh_token" TEXT,
    "id_token" TEXT,
    "access_token_expires_at" TIMESTAMPTZ(3),
    "refresh_token_expires_at" TIMESTAMPTZ(3),
    "scope" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "accounts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "verifications" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "verifications_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "auth_secret" (
    "row" INTEGER NOT NULL DEFAULT 1,
    "secret" TEXT NOT NULL,

    CONSTRAINT "auth_secret_pkey" PRIMARY KEY ("row")
);

-- CreateTable
CREATE TABLE "invitations" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "user_id" TEXT,
    "author_id" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "invitations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tokens" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "scopes" TEXT[],
    "user_id" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3),
    "used_at" TIMESTAMPTZ(3),

    CONSTRAINT "tokens_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rate_limits" (
    "key" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "rate_limits_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "tools" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "form" TEXT NOT NULL,
    "given" JSON,
    "contract_version" INTEGER NOT NULL DEFAULT 0,
    "contract_digest" TEXT,
    "stale_since" TIMESTAMPTZ(3),
    "changes" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "tools_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tool_names" (
    "name" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "tool_id" TEXT NOT NULL,

    CONSTRAINT "tool_names_pkey" PRIMARY KEY ("name","project")
);

-- CreateTable
CREATE TABLE "contracts" (
    "tool_id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "content" JSON NOT NULL,
    "source" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "contracts_pkey" PRIMARY KEY ("tool_id","version")
);

-- CreateTable
CREATE TABLE "contract_fragments" (
    "name" TEXT NOT NULL,
    "project" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "content" JSON NOT NULL,
    "stale_since" TIMESTAMPTZ(3),

    CONSTRAINT "contract_fragments_pkey" PRIMARY KEY ("name","project","digest")
);

-- CreateIndex
CREATE INDEX "sessions_stale_since_idx" ON "sessions"("stale_since");

-- CreateIndex
CREATE INDEX "sessions_ended_at_idx" ON "sessions"("ended_at");

-- CreateIndex
CREATE UNIQUE INDEX "calls_key_key" ON "calls"("key");

-- CreateIndex
CREATE INDEX "calls_session_id_idx" ON "calls"("session_id");

-- CreateIndex
CREATE INDEX "session_tools_tool_id_idx" ON "session_tools"("tool_id");

-- CreateIndex
CREATE INDEX "audit_subject_idx" ON "audit"("subject");

-- CreateIndex
CREATE INDEX "decisions_call_id_idx" ON "decisions"("call_id");

-- CreateIndex
CREATE INDEX "decisions_call_key_idx" ON "decisions"("call_key");

-- CreateIndex
CREATE INDEX "decisions_joined_time_idx" ON "decisions"("joined", "time");

-- CreateIndex
CREATE INDEX "decision_tags_call_id_idx" ON "decision_tags"("call_id");

-- CreateIndex
CREATE INDEX "hits_call_id_idx" ON "hits"("call_id");

-- CreateIndex
CREATE INDEX "hits_decision_id_idx" ON "hits"("decision_id");

-- CreateIndex
CREATE INDEX "hits_rule_id_idx" ON "hits"("rule_id");

-- CreateIndex
CREATE INDEX "advice_pattern_id_idx" ON "advice"("pattern_id");

-- CreateIndex
CREATE INDEX "imports_started_at_idx" ON "imports"("started_at");

-- CreateIndex
CREATE INDEX "import_sources_source_id_idx" ON "import_sources"("source_id");

-- CreateIndex
CREATE INDEX "source_batches_source_id_idx" ON "source_batches"("source_id");

-- CreateIndex
CREATE INDEX "patterns_tool_id_idx" ON "patterns"("tool_id");

-- CreateIndex
CREATE INDEX "mistakes_pattern_id_time_idx" ON "mistakes"("pattern_id", "time");

-- CreateIndex
CREATE INDEX "mistakes_session_id_idx" ON "mistakes"("session_id");

-- CreateIndex
CREATE INDEX "mistakes_tool_id_idx" ON "mistakes"("tool_id");

-- CreateIndex
CREATE INDEX "mistakes_caused_by_idx" ON "mistakes"("caused_by");

-- CreateIndex
CREATE INDEX "failure_groups_tool_id_idx" ON "failure_groups"("tool_id");

-- CreateIndex
CREATE INDEX "failures_group_id_idx" ON "failures"("group_id");

-- CreateIndex
CREATE INDEX "failures_session_id_idx" ON "failures"("session_id");

-- CreateIndex
CREATE INDEX "comments_pattern_id_idx" ON "comments"("pattern_id");

-- CreateIndex
CREATE UNIQUE INDEX "rules_proposal_key_key" ON "rules"("proposal_key");

-- CreateIndex
CREATE INDEX "rules_tool_id_idx" ON "rules"("tool_id");

-- CreateIndex
CREATE INDEX "rule_patterns_pattern_id_idx" ON "rule_patterns"("pattern_id");

-- CreateIndex
CREATE INDEX "release_rules_rule_id_idx" ON "release_rules"("rule_id");

-- CreateIndex
CREATE UNIQUE INDEX "users_email_key" ON "users"("email");

-- CreateIndex
CREATE UNIQUE INDEX "sign_ins_token_key" ON "sign_ins"("token");

-- CreateIndex
CREATE INDEX "sign_ins_user_id_idx" ON "sign_ins"("user_id");

-- CreateIndex
CREATE INDEX "accounts_user_id_idx" ON "accounts"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "accounts_provider_id_account_id_key" ON "accounts"("provider_id", "account_id");

-- CreateIndex
CREATE INDEX "verifications_identifier_idx" ON "verifications"("identifier");

-- CreateIndex
CREATE UNIQUE INDEX "invitations_hash_key" ON "invitations"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "invitations_email_key" ON "invitations"("email");

-- CreateIndex
CREATE UNIQUE INDEX "tokens_hash_key" ON "tokens"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "tools_name_key" ON "tools"("name");

-- CreateIndex
CREATE INDEX "contract_fragments_stale_since_idx" ON "contract_fragments"("stale_since");

-- AddForeignKey
ALTER TABLE "session_tools" ADD CONSTRAINT "session_tools_session_id_fkey" FOREIGN KEY ("session_id") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "import_sources" ADD CONSTRAINT "import_sources_import_id_fkey" FOREIGN KEY ("import_id") REFERENCES "imports"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "import_sources" ADD CONSTRAINT "import_sources_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "source_batches" ADD CONSTRAINT "source_batches_source_id_fkey" FOREIGN KEY ("source_id") REFERENCES "sources"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "patterns" ADD CONSTRAINT "patterns_tool_id_fkey" FOREIGN KEY ("tool_id") REFERENCES "tools"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "fingerprints" ADD CONSTRAINT "fingerprints_pattern_id_fkey" FOREIGN KEY ("pattern_id") REFERENCES "patterns"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "comments" ADD CONSTRAINT "comments_pattern_id_fkey" FOREIGN KEY ("pattern_id") REFERENCES "patterns"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rules" ADD CONSTRAINT "rules_tool_id_fkey" FOREIGN KEY ("tool_id") REFERENCES "tools"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rule_revisions" ADD CONSTRAINT "rule_revisions_rule_id_fkey" FOREIGN KEY ("rule_id") REFERENCES "rules"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rule_patterns" ADD CONSTRAINT "rule_patterns_rule_id_fkey" FOREIGN KEY ("rule_id") REFERENCES "rules"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rule_patterns" ADD CONSTRAINT "rule_patterns_pattern_id_fkey" FOREIGN KEY ("pattern_id") REFERENCES "patterns"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "release_rules" ADD CONSTRAINT "release_rules_release_number_fkey" FOREIGN KEY ("release_number") REFERENCES "releases"("number") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "release_rules" ADD CONSTRAINT "release_rules_rule_id_revision_fkey" FOREIGN KEY ("rule_id", "revision") REFERENCES "rule_revisions"("rule_id", "revision") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sign_ins" ADD CONSTRAINT "sign_ins_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tool_names" ADD CONSTRAINT "tool_names_tool_id_fkey" FOREIGN KEY ("tool_id") REFERENCES "tools"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "contracts" ADD CONSTRAINT "contracts_tool_id_fkey" FOREIGN KEY ("tool_id") REFERENCES "tools"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
