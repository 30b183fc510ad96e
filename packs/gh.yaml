format: 1
summary: Unquoted API paths, and flags and fields that the GitHub CLI lacks
rules:
  - { id: gh-quote-query, type: quote, tool: gh, command: api, characters: ?& }
  - id: gh-issue-status
    type: alias
    tool: gh
    command: issue list
    of: param
    from: --status
    to: --state
  - id: gh-pr-status
    type: alias
    tool: gh
    command: pr list
    of: param
    from: --status
    to: --state
  - id: gh-issue-labels
    type: alias
    tool: gh
    command: issue list
    of: param
    from: --labels
    to: --label
  - id: gh-pr-labels
    type: alias
    tool: gh
    command: pr create
    of: param
    from: --labels
    to: --label
  - id: gh-pr-description
    type: alias
    tool: gh
    command: pr create
    of: param
    from: --description
    to: --body
  - id: gh-issue-description
    type: alias
    tool: gh
    command: issue create
    of: param
    from: --description
    to: --body
  - id: gh-run-state
    type: alias
    tool: gh
    command: run list
    of: param
    from: --state
    to: --status
  - id: gh-run-logs
    type: alias
    tool: gh
    command: run view
    of: param
    from: --logs
    to: --log
  - id: gh-release-body
    type: alias
    tool: gh
    command: release create
    of: param
    from: --body
    to: --notes
  - id: gh-workflow-branch
    type: alias
    tool: gh
    command: workflow run
    of: param
    from: --branch
    to: --ref
  - { id: gh-issue-show, type: alias, tool: gh, of: command, from: issue show, to: issue view }
  - { id: gh-pr-show, type: alias, tool: gh, of: command, from: pr show, to: pr view }
  - { id: gh-run-show, type: alias, tool: gh, of: command, from: run show, to: run view }
  - { id: gh-repo-show, type: alias, tool: gh, of: command, from: repo show, to: repo view }
  - id: gh-run-failed
    type: normalize
    tool: gh
    command: run list
    param: --status
    values: { failed: failure, canceled: cancelled, running: in_progress }
  - id: gh-close-reason
    type: normalize
    tool: gh
    command: issue close
    param: --reason
    values: { not_planned: not planned, not-planned: not planned }
  - id: gh-body-backticks
    type: reject
    tool: gh
    param: --body
    contains: "`"
    expansion: true
    message: >-
      The shell would run the text between backticks, even in double quotes. Put the text in single quotes, or
      in a file for --body-file.
  - id: gh-absent
    type: hint
    tool: (shell)
    contains: ": gh: command not found"
    also: ["command not found: gh\n"]
    advice: >-
      Use git for branches, as in git fetch origin pull/NUMBER/head, and curl with GitHub's REST API for the
      rest.
  - id: gh-diff-stat
    type: hint
    tool: gh
    command: pr diff
    contains: "unknown flag: --stat\n"
    also: ["unknown flag: --numstat\n", "unknown flag: --name-status\n", "unknown flag: --files\n"]
    advice: Use --name-only for the files, or gh pr view --json files for their added and deleted lines.
  - id: gh-diff-paths
    type: hint
    tool: gh
    command: pr diff
    contains: accepts at most 1 arg(s)
    advice: >-
      gh pr diff takes no paths. Filter its output, or fetch the branch and run git diff BASE...BRANCH -- PATH.
  - id: gh-view-head
    type: hint
    tool: gh
    command: pr view
    contains: "unknown flag: --head\n"
    also: ["unknown flag: --branch\n"]
    advice: Give the branch as the argument, as in gh pr view BRANCH.
  - id: gh-view-parts
    type: hint
    tool: gh
    command: pr view
    contains: "unknown flag: --files\n"
    also:
      - "unknown flag: --diff\n"
      - "unknown flag: --commits\n"
      - "unknown flag: --reviews\n"
      - "unknown flag: --checks\n"
    advice: >-
      Use --json with files, commits or reviews. gh pr diff gives the patch, and gh pr checks the checks.
  - id: gh-view-repo
    type: hint
    tool: gh
    command: pr
    contains: argument required when using the
    advice: With --repo, gh does not use the current branch. Name the pull request's number or branch.
  - id: gh-jq-alone
    type: hint
    tool: gh
    contains: cannot use `--jq` without specifying `--json`
    advice: Name each field that the filter reads, as in --json title,state --jq .title.
  - id: gh-list-branch
    type: hint
    tool: gh
    command: pr list
    contains: "unknown flag: --branch\n"
    advice: Use --head for the branch with the changes, or --base for the one that they go into.
  - id: gh-pr-list-order
    type: hint
    tool: gh
    command: pr list
    contains: "unknown flag: --sort\n"
    also: ["unknown flag: --order\n", "unknown flag: --since\n"]
    advice: Sort and date go in the search, as in --search 'sort:updated-desc updated:>=2026-01-31'.
  - id: gh-pr-list-all
    type: hint
    tool: gh
    command: pr list
    contains: "unknown flag: --all\n"
    also: ["unknown flag: --closed\n", "unknown flag: --merged\n"]
    advice: Use --state, with all, closed or merged. A list stops at 30 unless --limit says more.
  - id: gh-pr-create-json
    type: hint
    tool: gh
    command: pr create
    contains: "unknown flag: --json\n"
    also: ["unknown flag: --jq\n"]
    advice: create prints the new URL. Pass that to gh pr view URL --json FIELDS.
  - id: gh-pr-edit-label
    type: hint
    tool: gh
    command: pr edit
    contains: "unknown flag: --label\n"
    also:
      - "unknown flag: --labels\n"
      - "unknown flag: --assignee\n"
      - "unknown flag: --state\n"
      - "unknown flag: --reviewer\n"
      - "unknown flag: --draft\n"
    advice: >-
      edit takes --add-label and --add-assignee, and --remove- for each. Reviewers take --add-reviewer; the
      state has gh pr close, reopen and ready.
  - id: gh-pr-comment-body
    type: hint
    tool: gh
    command: pr comment
    contains: "unknown flag: --message\n"
    also: ["unknown shorthand flag: 'm'", accepts at most 1 arg(s)]
    advice: Give the text with --body, or with --body-file if it holds backticks or quotes.
  - id: gh-issue-list-order
    type: hint
    tool: gh
    command: issue list
    contains: "unknown flag: --sort\n"
    also: ["unknown flag: --order\n", "unknown flag: --since\n"]
    advice: Sort and date go in the search, as in --search 'sort:updated-desc updated:>=2026-01-31'.
  - id: gh-issue-list-all
    type: hint
    tool: gh
    command: issue list
    contains: "unknown flag: --all\n"
    also: ["unknown flag: --closed\n"]
    advice: Use --state, with all, closed or open. A list stops at 30 unless --limit says more.
  - id: gh-issue-create-json
    type: hint
    tool: gh
    command: issue create
    contains: "unknown flag: --json\n"
    also: ["unknown flag: --jq\n"]
    advice: create prints the new URL. Pass that to gh issue view URL --json FIELDS.
  - id: gh-issue-edit-label
    type: hint
    tool: gh
    command: issue edit
    contains: "unknown flag: --label\n"
    also: ["unknown flag: --labels\n", "unknown flag: --assignee\n", "unknown flag: --state\n"]
    advice: >-
      edit takes --add-label and --add-assignee, and --remove- for each. The state has gh issue close and
      reopen.
  - id: gh-issue-comment-body
    type: hint
    tool: gh
    command: issue comment
    contains: "unknown flag: --message\n"
    also: ["unknown shorthand flag: 'm'", "accepts 1 arg(s), received 2"]
    advice: Give the text with --body, or with --body-file if it holds backticks or quotes.
  - id: gh-comments
    type: hint
    tool: gh
    contains: unknown command "comments"
    advice: >-
      gh pr view --comments and gh issue view --comments show the conversation. Comments on lines are at gh
      api 'repos/{owner}/{repo}/pulls/NUMBER/comments'.
  - id: gh-review-body
    type: hint
    tool: gh
    command: pr review
    contains: accepts at most 1 arg(s)
    advice: --comment, --approve and --request-changes take no text. Add --body TEXT.
  - id: gh-merge-yes
    type: hint
    tool: gh
    command: pr merge
    contains: "unknown flag: --yes\n"
    also: ["unknown shorthand flag: 'y'"]
    advice: gh pr merge asks nothing once --merge, --squash or --rebase is given.
  - id: gh-close-body
    type: hint
    tool: gh
    command: issue close
    contains: "unknown flag: --body\n"
    also: ["unknown flag: --message\n"]
    advice: Give the text with --comment.
  - id: gh-checks-json
    type: hint
    tool: gh
    command: pr checks
    contains: "unknown flag: --json"
    advice: This gh is too old for that. Use gh pr view --json statusCheckRollup.
  - id: gh-watch-job
    type: hint
    tool: gh
    command: run watch
    contains: "unknown flag: --job\n"
    advice: gh run watch follows a whole run. gh run view --job ID shows one job.
  - id: gh-run-log
    type: hint
    tool: gh
    command: run
    contains: unknown command "logs"
    also: [unknown command "log", "unknown flag: --failed\n", unknown command "jobs"]
    advice: Use gh run view ID with --log, with --log-failed for the failed steps, or with --json jobs.
  - id: gh-run-id
    type: hint
    tool: gh
    command: run
    contains: ID required when not running interactively
    advice: >-
      Find the latest with gh run list --branch BRANCH --limit 1 --json databaseId --jq '.[0].databaseId'.
  - id: gh-run-pr
    type: hint
    tool: gh
    command: run list
    contains: "unknown flag: --pr\n"
    also: ["unknown flag: --head\n", "unknown flag: --sha\n"]
    advice: Use --branch or --commit, or gh pr checks NUMBER for a pull request.
  - id: gh-repo-repo
    type: hint
    tool: gh
    command: repo view
    contains: "unknown flag: --repo\n"
    also: ["unknown shorthand flag: 'R'"]
    advice: "Give the repository as the argument: gh repo view OWNER/REPO."
  - id: gh-search-state
    type: hint
    tool: gh
    command: search
    contains: for "--state" flag
    advice: Leave --state out for all states, and use --merged for merged pull requests.
  - id: gh-milestone
    type: hint
    tool: gh
    contains: unknown command "milestone"
    advice: "Milestones are only in the API: gh api 'repos/{owner}/{repo}/milestones'."
  - id: gh-api-repo
    type: hint
    tool: gh
    command: api
    contains: "unknown flag: --repo\n"
    also: ["unknown shorthand flag: 'R'"]
    advice: Write the repository in the path, as in gh api repos/OWNER/REPO/issues.
  - id: gh-api-json
    type: hint
    tool: gh
    command: api
    contains: "unknown flag: --json\n"
    also: ["unknown flag: --limit\n"]
    advice: >-
      gh api always prints JSON. Pick fields with --jq, and set the count with ?per_page=N in a quoted path.
  - id: gh-api-data
    type: hint
    tool: gh
    command: api
    contains: "unknown flag: --data\n"
    also: ["unknown shorthand flag: 'd'", "unknown flag: --body\n"]
    advice: Send fields with -f name=TEXT or -F name=NUMBER, or a whole JSON body with --input FILE.
  - id: gh-api-post
    type: hint
    tool: gh
    command: api
    contains: wasn't supplied
    also: [weren't supplied]
    advice: With -f or -F, gh api sends a POST. If you meant to read, add -X GET.
  - id: gh-api-arguments
    type: hint
    tool: gh
    command: api
    contains: accepts 1 arg(s), received
    advice: >-
      Only the path stands alone: the method goes after -X, and each field after -f. --jq takes one filter and
      none of jq's flags, so pipe to jq for -r or --arg.
  - id: gh-api-slurp
    type: hint
    tool: gh
    command: api
    contains: "`--slurp` option is not supported with"
    advice: "Leave out --jq and pipe to jq, where the input is a list of pages: jq 'add | FILTER'."
  - id: gh-jq-quoting
    type: hint
    tool: gh
    contains: failed to parse jq expression
    advice: >-
      In a filter, strings take double quotes, with the whole in single quotes and no backslash before " or !.
      If != arrives as \!=, write (A == B | not).
  - id: gh-review-threads
    type: hint
    tool: gh
    command: pr
    contains: 'Unknown JSON field: "reviewThreads"'
    also: ['Unknown JSON field: "reviewComments"', 'Unknown JSON field: "threads"']
    advice: >-
      gh api repos/OWNER/REPO/pulls/NUMBER/comments gives the comments on lines. Whether a thread is resolved
      is in pullRequest.reviewThreads of gh api graphql.
  - id: gh-checks
    type: hint
    tool: gh
    command: pr
    contains: 'Unknown JSON field: "checks"'
    also:
      - 'Unknown JSON field: "checkRuns"'
      - 'Unknown JSON field: "checksStatus"'
      - 'Unknown JSON field: "statusChecks"'
      - 'Unknown JSON field: "checkSuites"'
    advice: The field is statusCheckRollup.
  - id: gh-pr-status-field
    type: hint
    tool: gh
    command: pr view
    contains: 'Unknown JSON field: "status"'
    also: ['Unknown JSON field: "conclusion"']
    advice: state is OPEN, CLOSED or MERGED. The results of checks are in statusCheckRollup.
  - id: gh-merged
    type: hint
    tool: gh
    command: pr
    contains: 'Unknown JSON field: "merged"'
    also: ['Unknown JSON field: "isMerged"']
    advice: Ask for state, which is then MERGED, or for mergedAt.
  - id: gh-pr-refs
    type: hint
    tool: gh
    command: pr
    contains: 'Unknown JSON field: "branch"'
    also:
      - 'Unknown JSON field: "head"'
      - 'Unknown JSON field: "base"'
      - 'Unknown JSON field: "headRef"'
      - 'Unknown JSON field: "baseRef"'
      - 'Unknown JSON field: "headBranch"'
      - 'Unknown JSON field: "baseBranch"'
      - 'Unknown JSON field: "headSha"'
    advice: Branches are headRefName and baseRefName, and the last commit is headRefOid.
  - id: gh-pr-names
    type: hint
    tool: gh
    command: pr view
    contains: 'Unknown JSON field: "draft"'
    also:
      - 'Unknown JSON field: "reviewers"'
      - 'Unknown JSON field: "requestedReviewers"'
      - 'Unknown JSON field: "description"'
      - 'Unknown JSON field: "user"'
    advice: The names are isDraft, reviewRequests, body and author.
  - id: gh-pr-current
    type: hint
    tool: gh
    command: pr status
    contains: 'Unknown JSON field: "currentBranch"'
    also: ['Unknown JSON field: "createdBy"', 'Unknown JSON field: "needsReview"']
    advice: >-
      That is a key of the result; --json names the fields of each pull request in it, as in --json number,url
      --jq .currentBranch.
  - id: gh-checks-fields
    type: hint
    tool: gh
    command: pr checks
    contains: 'Unknown JSON field: "status"'
    also:
      - 'Unknown JSON field: "conclusion"'
      - 'Unknown JSON field: "detailsUrl"'
      - 'Unknown JSON field: "url"'
    advice: >-
      Use bucket (pass, fail, pending, skipping or cancel) or state for the result, and link for the address.
  - id: gh-issue-names
    type: hint
    tool: gh
    command: issue
    contains: 'Unknown JSON field: "status"'
    also:
      - 'Unknown JSON field: "description"'
      - 'Unknown JSON field: "assignee"'
      - 'Unknown JSON field: "user"'
      - 'Unknown JSON field: "commentsCount"'
    advice: The names are state, body, assignees and author. Count comments with --jq '.comments | length'.
  - id: gh-run-names
    type: hint
    tool: gh
    command: run
    contains: 'Unknown JSON field: "id"'
    also:
      - 'Unknown JSON field: "runId"'
      - 'Unknown JSON field: "branch"'
      - 'Unknown JSON field: "sha"'
      - 'Unknown JSON field: "commit"'
      - 'Unknown JSON field: "workflow"'
      - 'Unknown JSON field: "title"'
      - 'Unknown JSON field: "state"'
    advice: >-
      The names are databaseId, headBranch, headSha, workflowName, displayTitle, and status with conclusion.
  - id: gh-run-jobs
    type: hint
    tool: gh
    command: run list
    contains: 'Unknown JSON field: "jobs"'
    also: ['Unknown JSON field: "steps"']
    advice: Only gh run view ID --json jobs gives jobs, each with its steps.
  - id: gh-repo-names
    type: hint
    tool: gh
    command: repo
    contains: 'Unknown JSON field: "defaultBranch"'
    also:
      - 'Unknown JSON field: "stars"'
      - 'Unknown JSON field: "stargazersCount"'
      - 'Unknown JSON field: "language"'
      - 'Unknown JSON field: "topics"'
      - 'Unknown JSON field: "fullName"'
    advice: >-
      The names are defaultBranchRef, stargazerCount, primaryLanguage, repositoryTopics and nameWithOwner.
  - id: gh-release-latest
    type: hint
    tool: gh
    command: release view
    contains: 'Unknown JSON field: "isLatest"'
    advice: Without a tag, gh release view shows the latest. Only gh release list has isLatest.
cases:
  - line: gh api repos/o/r/pulls -f state=open
    output: '"base", "head" weren''t supplied. (HTTP 422)'
    hint: gh-api-post
  - line: gh api repos/a/b/issues?state=all&page=2
    becomes: gh api 'repos/a/b/issues?state=all&page=2'
  - { line: gh issue list --status open, becomes: gh issue list --state open }
  - { line: gh pr list --status open, becomes: gh pr list --state open }
  - { line: gh issue list --labels bug, becomes: gh issue list --label bug }
  - { line: gh pr create --labels bug --fill, becomes: gh pr create --label bug --fill }
  - { line: gh pr create --description text --title a, becomes: gh pr create --body text --title a }
  - line: gh issue create --description text --title a
    becomes: gh issue create --body text --title a
  - { line: gh run list --state failure, becomes: gh run list --status failure }
  - { line: gh run view --logs 1, becomes: gh run view --log 1 }
  - { line: gh release create --body text v1, becomes: gh release create --notes text v1 }
  - { line: gh workflow run --branch main ci.yml, becomes: gh workflow run --ref main ci.yml }
  - { line: gh issue show 1, becomes: gh issue view 1 }
  - { line: gh pr show 1, becomes: gh pr view 1 }
  - { line: gh run show 1, becomes: gh run view 1 }
  - { line: gh repo show 1, becomes: gh repo view 1 }
  - { line: gh run list --status failed, becomes: gh run list --status failure }
  - { line: gh issue close 1 --reason not_planned, becomes: gh issue close 1 --reason 'not planned' }
  - { line: gh pr create --title a --body "Run `make`", refused: true }
  - { line: "gh pr create --title a --body \"$(cat <<'EOF'\nRun `make`\nEOF\n)\"" }
  - { line: gh pr list, output: "bash: line 1: gh: command not found", hint: gh-absent }
  - { line: gh pr diff 1 --stat, output: "unknown flag: --stat", hint: gh-diff-stat }
  - { line: gh pr diff 1 -- a.go, output: "accepts at most 1 arg(s), received 2", hint: gh-diff-paths }
  - { line: gh pr view --head, output: "unknown flag: --head", hint: gh-view-head }
  - { line: gh pr view 1 --files, output: "unknown flag: --files", hint: gh-view-parts }
  - line: gh pr view --repo a/b
    output: argument required when using the --repo flag
    hint: gh-view-repo
  - line: gh pr view 1 --jq .title
    output: cannot use `--jq` without specifying `--json`
    hint: gh-jq-alone
  - { line: gh pr list --branch, output: "unknown flag: --branch", hint: gh-list-branch }
  - { line: gh pr list --sort, output: "unknown flag: --sort", hint: gh-pr-list-order }
  - { line: gh pr list --all, output: "unknown flag: --all", hint: gh-pr-list-all }
  - { line: gh pr create --json, output: "unknown flag: --json", hint: gh-pr-create-json }
  - { line: gh pr edit 1 --label, output: "unknown flag: --label", hint: gh-pr-edit-label }
  - { line: gh pr comment 1 --message, output: "unknown flag: --message", hint: gh-pr-comment-body }
  - { line: gh issue list --sort, output: "unknown flag: --sort", hint: gh-issue-list-order }
  - { line: gh issue list --all, output: "unknown flag: --all", hint: gh-issue-list-all }
  - { line: gh issue create --json, output: "unknown flag: --json", hint: gh-issue-create-json }
  - { line: gh issue edit 1 --label, output: "unknown flag: --label", hint: gh-issue-edit-label }
  - line: gh issue comment 1 --message
    output: "unknown flag: --message"
    hint: gh-issue-comment-body
  - { line: gh pr comments 1, output: unknown command "comments" for "gh pr", hint: gh-comments }
  - line: gh pr review 1 --comment text
    output: accepts at most 1 arg(s), received 2
    hint: gh-review-body
  - { line: gh pr merge 1 --yes, output: "unknown flag: --yes", hint: gh-merge-yes }
  - { line: gh issue close 1 --body, output: "unknown flag: --body", hint: gh-close-body }
  - { line: gh pr checks 1 --json name, output: "unknown flag: --json", hint: gh-checks-json }
  - { line: gh run watch 1 --job, output: "unknown flag: --job", hint: gh-watch-job }
  - { line: gh run logs 1, output: unknown command "logs" for "gh run", hint: gh-run-log }
  - line: gh run view
    output: run or job ID required when not running interactively
    hint: gh-run-id
  - { line: gh run list --pr, output: "unknown flag: --pr", hint: gh-run-pr }
  - { line: gh repo view --repo, output: "unknown flag: --repo", hint: gh-repo-repo }
  - line: gh search prs a --state merged
    output: 'invalid argument "merged" for "--state" flag: valid values are {open|closed}'
    hint: gh-search-state
  - { line: gh milestone list, output: unknown command "milestone" for "gh", hint: gh-milestone }
  - { line: gh api issues --repo, output: "unknown flag: --repo", hint: gh-api-repo }
  - { line: gh api user --json, output: "unknown flag: --json", hint: gh-api-json }
  - { line: gh api user --data, output: "unknown flag: --data", hint: gh-api-data }
  - { line: gh api GET repos/a/b, output: "accepts 1 arg(s), received 2", hint: gh-api-arguments }
  - line: gh api user --paginate --slurp --jq .
    output: the `--slurp` option is not supported with `--jq` or `--template`
    hint: gh-api-slurp
  - line: gh pr list --json state --jq '.[] | select(.state \!= 1)'
    output: failed to parse jq expression (line 1, column 22)
    hint: gh-jq-quoting
  - line: gh pr view 1 --json reviewThreads
    output: 'Unknown JSON field: "reviewThreads"'
    hint: gh-review-threads
  - { line: gh pr view 1 --json checks, output: 'Unknown JSON field: "checks"', hint: gh-checks }
  - line: gh pr view 1 --json status
    output: 'Unknown JSON field: "status"'
    hint: gh-pr-status-field
  - { line: gh pr view 1 --json merged, output: 'Unknown JSON field: "merged"', hint: gh-merged }
  - { line: gh pr view 1 --json branch, output: 'Unknown JSON field: "branch"', hint: gh-pr-refs }
  - { line: gh pr view 1 --json draft, output: 'Unknown JSON field: "draft"', hint: gh-pr-names }
  - line: gh pr status --json currentBranch
    output: 'Unknown JSON field: "currentBranch"'
    hint: gh-pr-current
  - line: gh pr checks 1 --json status
    output: 'Unknown JSON field: "status"'
    hint: gh-checks-fields
  - line: gh issue view 1 --json status
    output: 'Unknown JSON field: "status"'
    hint: gh-issue-names
  - { line: gh run list --json id, output: 'Unknown JSON field: "id"', hint: gh-run-names }
  - { line: gh run list --json jobs, output: 'Unknown JSON field: "jobs"', hint: gh-run-jobs }
  - line: gh repo view a/b --json defaultBranch
    output: 'Unknown JSON field: "defaultBranch"'
    hint: gh-repo-names
  - line: gh release view --json isLatest
    output: 'Unknown JSON field: "isLatest"'
    hint: gh-release-latest
  - { line: gh run list --status failure }
  - { line: gh api user && echo done }
  - { line: gh pr diff 1 --state open, output: "unknown flag: --state" }
