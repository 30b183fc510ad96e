format: 1
summary: Flags that git lacks, or wants before the command
rules:
  - {
      id: git-log-pager,
      type: reshape,
      tool: git,
      command: log,
      from: --no-pager,
      to: --no-pager,
      beforeCommand: true,
    }
  - {
      id: git-diff-pager,
      type: reshape,
      tool: git,
      command: diff,
      from: --no-pager,
      to: --no-pager,
      beforeCommand: true,
    }
  - {
      id: git-show-pager,
      type: reshape,
      tool: git,
      command: show,
      from: --no-pager,
      to: --no-pager,
      beforeCommand: true,
    }
  - {
      id: git-branch-current,
      type: alias,
      tool: git,
      command: branch,
      of: param,
      from: --current,
      to: --show-current,
    }
  - id: git-status-folder
    type: hint
    tool: git
    command: status
    contains: unknown switch `C'
    advice: -C goes before the command, as in git -C FOLDER status.
  - id: git-status-stat
    type: hint
    tool: git
    command: status
    contains: unknown option `stat'
    advice: Use git status --short for the files, or git diff --stat HEAD for the size of their changes.
  - { id: git-diff-no-stat, type: ignore, tool: git, command: diff, param: --no-stat }
cases:
  - { line: git log --no-pager, becomes: git --no-pager log }
  - { line: git diff --no-pager HEAD, becomes: git --no-pager diff HEAD }
  - { line: git show HEAD --no-pager, becomes: git --no-pager show HEAD }
  - { line: git branch --current, becomes: git branch --show-current }
  - { line: git status -C ., output: "error: unknown switch `C'", hint: git-status-folder }
  - { line: git status --stat, output: "error: unknown option `stat'", hint: git-status-stat }
  - { line: git diff HEAD --no-stat, becomes: git diff HEAD }
  - { line: git --no-pager log }
  - { line: git log --grep --no-pager }
