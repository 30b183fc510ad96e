format: 1
summary: Flags that git lacks, or wants in another place
rules:
  - id: git-log-pager
    type: reshape
    tool: git
    command: log
    from: --no-pager
    to: --no-pager
    beforeCommand: true
  - id: git-diff-pager
    type: reshape
    tool: git
    command: diff
    from: --no-pager
    to: --no-pager
    beforeCommand: true
  - id: git-show-pager
    type: reshape
    tool: git
    command: show
    from: --no-pager
    to: --no-pager
    beforeCommand: true
  - id: git-status-pager
    type: reshape
    tool: git
    command: status
    from: --no-pager
    to: --no-pager
    beforeCommand: true
  - id: git-branch-pager
    type: reshape
    tool: git
    command: branch
    from: --no-pager
    to: --no-pager
    beforeCommand: true
  - id: git-blame-pager
    type: reshape
    tool: git
    command: blame
    from: --no-pager
    to: --no-pager
    beforeCommand: true
  - id: git-branch-current
    type: alias
    tool: git
    command: branch
    of: param
    from: --current
    to: --show-current
  - id: git-log-limit
    type: alias
    tool: git
    command: log
    of: param
    from: --limit
    to: --max-count
  - id: git-switch-create
    type: alias
    tool: git
    command: switch
    of: param
    from: -b
    to: -c
  - id: git-checkout-create
    type: alias
    tool: git
    command: checkout
    of: param
    from: -c
    to: -b
  - id: git-restore-cached
    type: alias
    tool: git
    command: restore
    of: param
    from: --cached
    to: --staged
  - id: git-rm-staged
    type: alias
    tool: git
    command: rm
    of: param
    from: --staged
    to: --cached
  - { id: git-diff-no-stat, type: ignore, tool: git, command: diff, param: --no-stat }
  - id: git-commit-backticks
    type: reject
    tool: git
    command: commit
    param: -m
    contains: "`"
    expansion: true
    message: >-
      The shell would run the text between backticks, even in double quotes. Put the message in single quotes,
      or in a file for -F.
  - id: git-pager
    type: hint
    tool: git
    contains: "unrecognized argument: --no-pager"
    also: ["invalid option: --no-pager", "unknown option `no-pager'"]
    advice: --no-pager goes before the command, as in git --no-pager log.
  - id: git-folder
    type: hint
    tool: git
    contains: unknown switch `C'
    advice: -C goes before the command, as in git -C FOLDER status.
  - id: git-status-stat
    type: hint
    tool: git
    command: status
    contains: unknown option `stat'
    also:
      - unknown option `name-only'
      - unknown option `name-status'
      - unknown option `oneline'
      - unknown option `cached'
      - unknown option `staged'
    advice: >-
      Use git status --short for the files, git diff --cached --name-only for the staged ones, or git diff
      --stat HEAD for the size of their changes.
  - id: git-no-stat
    type: hint
    tool: git
    contains: "unrecognized argument: --no-stat"
    advice: >-
      There is no summary unless you ask for --stat, so leave it out. For the message without the patch, use
      -s.
  - id: git-staged
    type: hint
    tool: git
    contains: "unrecognized argument: --staged"
    also: ["unrecognized argument: --cached"]
    advice: git diff --cached shows the staged changes, and git show :PATH a staged file.
  - id: git-diff-untracked
    type: hint
    tool: git
    command: diff
    contains: "invalid option: --untracked"
    also: ["invalid option: --include-untracked", "invalid option: --unstaged"]
    advice: >-
      Plain git diff shows unstaged changes, and never untracked files. List those with git ls-files --others
      --exclude-standard.
  - id: git-order
    type: hint
    tool: git
    contains: must come before non-option arguments
    advice: >-
      Write flags first, then revisions, then -- and the paths. If it is a pattern for git grep, put -e before
      it.
  - id: git-grep-include
    type: hint
    tool: git
    command: grep
    contains: unknown option `include
    also: [unknown option `exclude-dir, unknown option `glob]
    advice: "git grep takes patterns of paths last: git grep PATTERN -- '*.ts' ':!vendor'."
  - id: git-commit-message
    type: hint
    tool: git
    command: commit
    contains: did not match any file(s) known to git
    advice: >-
      If that is part of your message, a quote inside it ended it early, or -m stood after --: write the
      message to a file and use git commit -F FILE. A new file needs git add first.
  - id: git-continue
    type: hint
    tool: git
    contains: unknown option `no-edit'
    also: [--continue expects no arguments]
    advice: >-
      To go on without an editor, run git -c core.editor=true rebase --continue, and likewise for merge.
  - id: git-stash-paths
    type: hint
    tool: git
    command: stash
    contains: Too many revisions specified
    also: ["'push' can't be assumed"]
    advice: >-
      Stash files with git stash push -m MESSAGE -- PATH, and see one with git diff 'stash@{0}^' 'stash@{0}'
      -- PATH.
  - id: git-reset-paths
    type: hint
    tool: git
    command: reset
    contains: Cannot do hard reset with paths
    also: [Cannot do soft reset with paths, unknown option `staged']
    advice: git restore --staged PATH unstages a file, and git restore PATH discards its changes.
  - id: git-merge-dry-run
    type: hint
    tool: git
    command: merge
    contains: unknown option `dry-run'
    advice: >-
      git merge-tree --write-tree HEAD BRANCH reports conflicts and changes no file. It needs git 2.38.
  - id: git-worktree-branch
    type: hint
    tool: git
    command: worktree
    contains: unknown option `branch'
    advice: Write git worktree add -b NEW PATH, or git worktree add PATH BRANCH for one that exists.
  - id: git-branch-create
    type: hint
    tool: git
    command: branch
    contains: unknown switch `b'
    advice: git switch -c NAME makes a branch and moves to it; git branch NAME only makes it.
  - id: git-remote-list
    type: hint
    tool: git
    command: remote
    contains: "unknown subcommand: `list'"
    advice: git remote -v lists the remotes.
  - id: git-config-get
    type: hint
    tool: git
    command: config
    contains: "key does not contain a section: get"
    advice: Before git 2.46, write git config --get KEY.
cases:
  - { line: git log --no-pager, becomes: git --no-pager log }
  - { line: git diff --no-pager HEAD, becomes: git --no-pager diff HEAD }
  - { line: git show HEAD --no-pager, becomes: git --no-pager show HEAD }
  - { line: git status --no-pager, becomes: git --no-pager status }
  - { line: git branch --no-pager, becomes: git --no-pager branch }
  - { line: git blame --no-pager notes, becomes: git --no-pager blame notes }
  - { line: git --no-pager log }
  - { line: git log --grep --no-pager }
  - { line: git branch --current, becomes: git branch --show-current }
  - { line: git log --limit 5, becomes: git log --max-count 5 }
  - { line: git switch -b topic, becomes: git switch -c topic }
  - { line: git checkout -c topic, becomes: git checkout -b topic }
  - { line: git restore --cached notes, becomes: git restore --staged notes }
  - { line: git rm --staged notes, becomes: git rm --cached notes }
  - { line: git diff HEAD --no-stat, becomes: git diff HEAD }
  - { line: git commit -m "Rename `parse`", refused: true }
  - { line: git commit -m 'Rename `parse`' }
  - { line: git commit -m "Rename \`parse\`" }
  - { line: "git commit -m \"$(cat <<'EOF'\nRename `parse`\nEOF\n)\"" }
  - { line: git status -C ., output: "error: unknown switch `C'", hint: git-folder }
  - { line: git status --stat, output: "error: unknown option `stat'", hint: git-status-stat }
  - line: git show --no-stat HEAD
    output: "fatal: unrecognized argument: --no-stat"
    hint: git-no-stat
  - { line: git show --staged, output: "fatal: unrecognized argument: --staged", hint: git-staged }
  - line: git diff --untracked
    output: "error: invalid option: --untracked"
    hint: git-diff-untracked
  - line: git diff notes --stat
    output: "fatal: option '--stat' must come before non-option arguments"
    hint: git-order
  - line: git grep --include='*.ts' a
    output: "error: unknown option `include=*.ts'"
    hint: git-grep-include
  - line: git commit -m "say "a b" twice"
    output: "error: pathspec 'b twice' did not match any file(s) known to git"
    hint: git-commit-message
  - line: git rebase --continue --no-edit
    output: "error: unknown option `no-edit'"
    hint: git-continue
  - line: git stash show -p 'stash@{0}' -- notes
    output: "Too many revisions specified: 'stash@{0}' 'notes'"
    hint: git-stash-paths
  - line: git reset --hard -- notes
    output: "fatal: Cannot do hard reset with paths."
    hint: git-reset-paths
  - line: git merge --dry-run main
    output: "error: unknown option `dry-run'"
    hint: git-merge-dry-run
  - line: git worktree add --branch a b
    output: "error: unknown option `branch'"
    hint: git-worktree-branch
  - { line: git branch -b a, output: "error: unknown switch `b'", hint: git-branch-create }
  - { line: git remote list, output: "error: unknown subcommand: `list'", hint: git-remote-list }
  - line: git config get user.name
    output: "error: key does not contain a section: get"
    hint: git-config-get
  - { line: git show --stat --no-pager, output: "fatal: unrecognized argument: --no-pager", hint: git-pager }
