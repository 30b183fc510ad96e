format: 1
summary: Unquoted API paths, and flags and fields that the GitHub CLI lacks
rules:
  - { id: gh-quote-query, type: quote, tool: gh, command: api, characters: "?&" }
  - {
      id: gh-issue-status,
      type: alias,
      tool: gh,
      command: issue list,
      of: param,
      from: --status,
      to: --state,
    }
  - {
      id: gh-issue-labels,
      type: alias,
      tool: gh,
      command: issue list,
      of: param,
      from: --labels,
      to: --label,
    }
  - {
      id: gh-pr-description,
      type: alias,
      tool: gh,
      command: pr create,
      of: param,
      from: --description,
      to: --body,
    }
  - { id: gh-issue-show, type: alias, tool: gh, of: command, from: issue show, to: issue view }
  - { id: gh-pr-show, type: alias, tool: gh, of: command, from: pr show, to: pr view }
  - id: gh-diff-stat
    type: hint
    tool: gh
    command: pr diff
    contains: "unknown flag: --stat"
    advice: Use --name-only for the files, or gh pr view --json files for their added and deleted lines.
  - id: gh-diff-paths
    type: hint
    tool: gh
    command: pr diff
    contains: accepts at most 1 arg(s)
    advice: gh pr diff takes no paths. Filter its output, or fetch the branch and run git diff BASE...BRANCH -- PATH.
  - id: gh-view-head
    type: hint
    tool: gh
    command: pr view
    contains: "unknown flag: --head"
    advice: Give the branch as the argument, as in gh pr view BRANCH.
  - id: gh-watch-job
    type: hint
    tool: gh
    command: run watch
    contains: "unknown flag: --job"
    advice: gh run watch follows a whole run. gh run view --job ID shows one job.
  - id: gh-api-repo
    type: hint
    tool: gh
    command: api
    contains: "unknown flag: --repo"
    advice: Write the repository in the path, as in gh api repos/OWNER/REPO/issues.
  - id: gh-review-threads
    type: hint
    tool: gh
    command: pr
    contains: 'Unknown JSON field: "reviewThreads"'
    advice: >-
      gh api repos/OWNER/REPO/pulls/NUMBER/comments gives the comments on lines. Whether a thread is resolved is
      in pullRequest.reviewThreads of gh api graphql.
  - id: gh-checks
    type: hint
    tool: gh
    command: pr
    contains: 'Unknown JSON field: "checks"'
    advice: The field is statusCheckRollup.
cases:
  - {
      line: "gh api repos/a/b/issues?state=all&page=2",
      becomes: "gh api 'repos/a/b/issues?state=all&page=2'",
    }
  - { line: gh issue list --status open, becomes: gh issue list --state open }
  - { line: gh issue list --labels bug, becomes: gh issue list --label bug }
  - { line: gh pr create --description text, becomes: gh pr create --body text }
  - { line: gh issue show 1, becomes: gh issue view 1 }
  - { line: gh pr show 1, becomes: gh pr view 1 }
  - { line: gh pr diff 1 --stat, output: "unknown flag: --stat", hint: gh-diff-stat }
  - { line: gh pr diff 1 -- a.go, output: "accepts at most 1 arg(s), received 2", hint: gh-diff-paths }
  - { line: gh pr view --head fix, output: "unknown flag: --head", hint: gh-view-head }
  - { line: gh run watch 1 --job 2, output: "unknown flag: --job", hint: gh-watch-job }
  - { line: gh api issues --repo a/b, output: "unknown flag: --repo", hint: gh-api-repo }
  - {
      line: gh pr view 1 --json reviewThreads,
      output: 'Unknown JSON field: "reviewThreads"',
      hint: gh-review-threads,
    }
  - { line: gh pr list --json checks, output: 'Unknown JSON field: "checks"', hint: gh-checks }
  - { line: gh run list --status failure }
  - { line: gh api user && echo done }
