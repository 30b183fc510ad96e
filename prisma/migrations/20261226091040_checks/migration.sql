-- NOT VALID holds every later write to these, and lets no stored row stop or slow the upgrade.

ALTER TABLE "patterns" ADD CONSTRAINT "patterns_status_check"
  CHECK ("status" IN ('new', 'open', 'covered', 'snoozed', 'dismissed', 'regressed')) NOT VALID;

ALTER TABLE "patterns" ADD CONSTRAINT "patterns_review_check"
  CHECK ("review" IN ('new', 'open', 'snoozed', 'dismissed')) NOT VALID;

ALTER TABLE "patterns" ADD CONSTRAINT "patterns_kind_check"
  CHECK ("kind" IN ('unknown_flag', 'unknown_param', 'unknown_command', 'unknown_tool', 'invalid_value', 'wrong_type', 'missing_required', 'unexpected_argument', 'escaping', 'other')) NOT VALID;

ALTER TABLE "patterns" ADD CONSTRAINT "patterns_category_check"
  CHECK ("category" IN ('invented', 'naming', 'format', 'escaping', 'impossible')) NOT VALID;

ALTER TABLE "patterns" ADD CONSTRAINT "patterns_category_override_check"
  CHECK ("category_override" IN ('invented', 'naming', 'format', 'escaping', 'impossible')) NOT VALID;

ALTER TABLE "mistakes" ADD CONSTRAINT "mistakes_kind_check"
  CHECK ("kind" IN ('unknown_flag', 'unknown_param', 'unknown_command', 'unknown_tool', 'invalid_value', 'wrong_type', 'missing_required', 'unexpected_argument', 'escaping', 'other')) NOT VALID;

ALTER TABLE "mistakes" ADD CONSTRAINT "mistakes_category_check"
  CHECK ("category" IN ('invented', 'naming', 'format', 'escaping', 'impossible')) NOT VALID;

ALTER TABLE "rules" ADD CONSTRAINT "rules_type_check"
  CHECK ("type" IN ('alias', 'normalize', 'coerce', 'ignore', 'default', 'reshape', 'quote', 'reject', 'hint', 'retry', 'forgive', 'trim')) NOT VALID;

ALTER TABLE "imports" ADD CONSTRAINT "imports_status_check"
  CHECK ("status" IN ('reading', 'diagnosing', 'done', 'failed')) NOT VALID;

ALTER TABLE "calls" ADD CONSTRAINT "calls_status_check"
  CHECK ("status" IN ('ok', 'failed', 'cancelled', 'unknown')) NOT VALID;

ALTER TABLE "decisions" ADD CONSTRAINT "decisions_outcome_check"
  CHECK ("outcome" IN ('pass', 'rewrite', 'reject')) NOT VALID;

ALTER TABLE "tools" ADD CONSTRAINT "tools_form_check"
  CHECK ("form" IN ('argv', 'json')) NOT VALID;

ALTER TABLE "users" ADD CONSTRAINT "users_role_check"
  CHECK ("role" IN ('viewer', 'triager', 'architect', 'admin')) NOT VALID;

ALTER TABLE "invitations" ADD CONSTRAINT "invitations_role_check"
  CHECK ("role" IN ('viewer', 'triager', 'architect', 'admin')) NOT VALID;
