import { askAdvice } from "../services/advice/ask.ts";
import { previewAdvice } from "../services/advice/question.ts";
import { relayCompletion } from "../services/advice/relay.ts";
import { getAdviser, removeAdviser, setAdviser } from "../services/advice/settings.ts";
import { deleteSession } from "../services/calls/delete-session.ts";
import { getStatus } from "../services/catch-up.ts";
import { runChecks } from "../services/checks.ts";
import { sendDecisions } from "../services/decisions/store.ts";
import { appendToImport } from "../services/imports/append.ts";
import { deleteImport } from "../services/imports/delete.ts";
import { importDemo } from "../services/imports/demo.ts";
import { finishImport } from "../services/imports/finish.ts";
import { getImport } from "../services/imports/get.ts";
import { sendCalls } from "../services/imports/live.ts";
import { importComputer } from "../services/imports/local.ts";
import { reuseSources } from "../services/imports/reuse-sources.ts";
import { startImport } from "../services/imports/start.ts";
import { addPacks } from "../services/packs/add.ts";
import { listPacks } from "../services/packs/list.ts";
import { acknowledgePatterns } from "../services/patterns/acknowledge.ts";
import { assignPatterns } from "../services/patterns/assign.ts";
import { categorisePatterns } from "../services/patterns/categorise.ts";
import { checkCalls } from "../services/patterns/check-calls.ts";
import { commentOnPattern } from "../services/patterns/comment.ts";
import { listPatterns } from "../services/patterns/list.ts";
import { mergePatterns, unmergePatterns } from "../services/patterns/merge.ts";
import { promoteFailures } from "../services/patterns/promote.ts";
import { reviewPatterns } from "../services/patterns/review.ts";
import { writePattern } from "../services/patterns/write.ts";
import { listProjects } from "../services/projects/list.ts";
import { mergeProjects, unmergeProjects } from "../services/projects/merge.ts";
import { redactAgain } from "../services/redaction/stored.ts";
import { listRedesign } from "../services/redesign/list.ts";
import { patternBrief } from "../services/redesign/pattern-brief.ts";
import { decideCall } from "../services/releases/decide-call.ts";
import { getDraft } from "../services/releases/draft.ts";
import { exportRelease } from "../services/releases/export.ts";
import { listReleases } from "../services/releases/list.ts";
import { publishRelease } from "../services/releases/publish.ts";
import { rollBack } from "../services/releases/roll-back.ts";
import { approveRules } from "../services/rules/approve.ts";
import { assessDraftRule } from "../services/rules/assess.ts";
import { editRule } from "../services/rules/edit.ts";
import { importRules } from "../services/rules/import.ts";
import { listRules } from "../services/rules/list.ts";
import { declineRules, reopenRules, retireRules } from "../services/rules/withdraw.ts";
import { writeRule } from "../services/rules/write.ts";
import { getSettings, updateSettings } from "../services/settings/settings.ts";
import { listAudit } from "../services/team/audit.ts";
import { invite, listInvitations, revokeInvitation } from "../services/team/invitations.ts";
import { changePassword } from "../services/team/password.ts";
import { createAdmin, listPeople, removePerson, setRole } from "../services/team/people.ts";
import { createToken, listTokens, revokeToken } from "../services/team/tokens.ts";
import { addContract } from "../services/tools/add-contract.ts";
import { correctContract } from "../services/tools/correct-contract.ts";
import { deleteTool } from "../services/tools/delete.ts";
import { editCommand } from "../services/tools/edit-command.ts";
import { markCommand } from "../services/tools/mark-command.ts";
import { nameTool } from "../services/tools/names.ts";
import { restoreContract } from "../services/tools/restore-contract.ts";
import { tryContract } from "../services/tools/try-contract.ts";
import { deleteTrial } from "../services/trials/delete.ts";
import { getTrial, listTrials } from "../services/trials/read.ts";
import { addTrialRun, finishTrial } from "../services/trials/report.ts";
import { openTrial } from "../services/trials/start.ts";
import { undoChanges } from "../services/undo/undo.ts";
import { getWebhook, removeWebhook, setWebhook, testWebhook } from "../services/webhook/settings.ts";

/** The JSON routes under /api/v1. The pages and the command line use these and no other road. */
export const routes = {
  "GET /status": getStatus,
  "GET /settings": getSettings,
  "PATCH /settings": updateSettings,
  "POST /redactions": redactAgain,
  "GET /checks": runChecks,
  "GET /audit": listAudit,

  "POST /admins": createAdmin,
  "GET /people": listPeople,
  "PATCH /people/{id}": setRole,
  "DELETE /people/{id}": removePerson,
  "PUT /password": changePassword,
  "GET /invitations": listInvitations,
  "POST /invitations": invite,
  "DELETE /invitations/{id}": revokeInvitation,
  "GET /tokens": listTokens,
  "POST /tokens": createToken,
  "DELETE /tokens/{id}": revokeToken,

  "GET /webhook": getWebhook,
  "PUT /webhook": setWebhook,
  "DELETE /webhook": removeWebhook,
  "POST /webhook/test": testWebhook,
  "GET /adviser": getAdviser,
  "PUT /adviser": setAdviser,
  "DELETE /adviser": removeAdviser,
  "POST /adviser/chat/completions": relayCompletion,

  "POST /calls": sendCalls,
  "POST /calls/check": checkCalls,
  "POST /calls/decide": decideCall,
  "POST /decisions": sendDecisions,
  "POST /imports": startImport,
  "POST /imports/computer": importComputer,
  "POST /imports/demo": importDemo,
  "GET /imports/{id}": getImport,
  "DELETE /imports/{id}": deleteImport,
  "POST /imports/{id}/reuse": reuseSources,
  "POST /imports/{id}/calls": appendToImport,
  "POST /imports/{id}/finish": finishImport,
  "DELETE /sessions/{id}": deleteSession,

  "GET /projects": listProjects,
  "POST /projects/merge": mergeProjects,
  "POST /projects/unmerge": unmergeProjects,

  "GET /patterns": listPatterns,
  "POST /patterns": writePattern,
  "POST /patterns/review": reviewPatterns,
  "POST /patterns/acknowledge": acknowledgePatterns,
  "POST /patterns/assign": assignPatterns,
  "POST /patterns/categorise": categorisePatterns,
  "POST /patterns/merge": mergePatterns,
  "POST /patterns/unmerge": unmergePatterns,
  "POST /patterns/{id}/comments": commentOnPattern,
  "GET /patterns/{id}/advice/preview": previewAdvice,
  "POST /patterns/{id}/advice": askAdvice,
  "GET /patterns/{id}/brief": patternBrief,
  "GET /redesign": listRedesign,
  "POST /failures/{id}/promote": promoteFailures,

  "GET /rules": listRules,
  "POST /rules": writeRule,
  "PUT /rules/{id}": editRule,
  "POST /rules/assess": assessDraftRule,
  "POST /rules/approve": approveRules,
  "POST /rules/decline": declineRules,
  "POST /rules/retire": retireRules,
  "POST /rules/reopen": reopenRules,
  "POST /rules/import": importRules,
  "GET /packs": listPacks,
  "POST /packs/add": addPacks,
  "POST /undo": undoChanges,

  "GET /releases": listReleases,
  "POST /releases": publishRelease,
  "GET /releases/draft": getDraft,
  "GET /releases/export": exportRelease,
  "POST /releases/{number}/rollback": rollBack,

  "GET /trials": listTrials,
  "POST /trials": openTrial,
  "GET /trials/{id}": getTrial,
  "DELETE /trials/{id}": deleteTrial,
  "POST /trials/{id}/runs": addTrialRun,
  "POST /trials/{id}/finish": finishTrial,

  "POST /contracts": addContract,
  "POST /contracts/try": tryContract,
  "POST /contracts/restore": restoreContract,
  "DELETE /tools/{id}": deleteTool,
  "PUT /tools/{id}/contract": correctContract,
  "POST /tools/{id}/commands": editCommand,
  "POST /tools/{id}/marks": markCommand,
  "POST /tools/{id}/names": nameTool,
};
