format: 1
summary: Quotes and syntax in bash, zsh and sh, and small programs that a machine may lack
rules:
  - id: shell-open-quote
    type: hint
    tool: (shell)
    contains: unexpected EOF while looking for matching
    also: [": unmatched '\n", ": unmatched \"\n", ": unmatched `\n", Unterminated quoted string]
    advice: >-
      A quote or backtick is never closed, often through an apostrophe in the text. Write long text to a file
      with a quoted here-document (cat > FILE <<'EOF') and pass the file.
  - id: shell-parentheses
    type: hint
    tool: (shell)
    contains: syntax error near unexpected token `('
    also: [syntax error near unexpected token `)', parse error near `)']
    advice: >-
      The shell reads bare parentheses as syntax. Put a path or text that holds them in single quotes, as in
      'app/(auth)/page.tsx'; in find, write \( and \).
  - id: shell-angle
    type: hint
    tool: (shell)
    contains: syntax error near unexpected token `newline'
    also: [parse error near `>']
    advice: >-
      A bare < or > is a redirection. Replace a placeholder such as <id> by its value, and quote text that
      holds one.
  - id: shell-block
    type: hint
    tool: (shell)
    contains: "syntax error: unexpected end of file"
    also:
      - syntax error near unexpected token `done'
      - parse error near `done'
      - syntax error near unexpected token `fi'
      - parse error near `fi'
      - syntax error near unexpected token `do'
      - parse error near `do'
      - syntax error near unexpected token `then'
      - parse error near `then'
    advice: >-
      Write for …; do …; done and if …; then …; fi, with ; or a line break before each keyword and none after
      do or then. If line breaks get lost, put the script in a file.
  - id: shell-operator
    type: hint
    tool: (shell)
    contains: syntax error near unexpected token `&&'
    also:
      - parse error near `&&'
      - syntax error near unexpected token `|'
      - parse error near `|'
      - syntax error near unexpected token `;'
    advice: >-
      An operator has no command before it. It may not start a line, nor follow ; or &: end the line before
      with it. After a here-document, put it on the line of the <<.
  - id: shell-here-document
    type: hint
    tool: (shell)
    contains: delimited by end-of-file (wanted
    advice: >-
      A here-document ends only at a line that holds its word alone, with no indentation and no ) or quote
      after it.
  - id: shell-substitution
    type: hint
    tool: (shell)
    contains: ": bad substitution"
    also: [": Bad substitution"]
    advice: >-
      If ${…} is meant for another language, put that text in single quotes or a <<'EOF' here-document. If it
      is bash's own, such as ${name,,} or ${!name}, it needs bash 4 or later.
  - id: shell-dash
    type: hint
    tool: (shell)
    contains: ": [[: not found"
    also:
      - ": source: not found"
      - Illegal option -o pipefail
      - "Syntax error: redirection unexpected"
      - 'Syntax error: "(" unexpected'
    advice: >-
      This is sh, which lacks bash's [[ ]], source, pipefail, arrays, <<< and <( ). Run the line or script
      with bash, and quote any parentheses that are text.
  - id: shell-test-quotes
    type: hint
    tool: (shell)
    contains: unary operator expected
    also: ["[: too many arguments", "parse error: condition expected"]
    advice: 'A variable in [ ] was empty or held spaces. Put it in double quotes: [ "$name" = value ].'
  - id: shell-printf-dash
    type: hint
    tool: (shell)
    contains: "printf: --: invalid option"
    also: ["printf: - : invalid option"]
    advice: printf reads a format that starts with a dash as a flag. Write printf '%s\n' '--- TEXT'.
  - id: shell-cd
    type: hint
    tool: (shell)
    contains: "cd: too many arguments"
    also: ["cd:1: string not in pwd"]
    advice: >-
      Put a path that holds spaces in quotes. The /d of cmd does not exist here, and in Git Bash C:\dir is
      /c/dir.
  - id: shell-cmdlet
    type: hint
    tool: (shell)
    contains: ": Get-ChildItem: command not found"
    also:
      - ": Get-Content: command not found"
      - ": Select-String: command not found"
      - ": Select-Object: command not found"
      - ": Remove-Item: command not found"
      - ": Test-Path: command not found"
    advice: >-
      This is a POSIX shell, even on Windows. Use ls, cat, grep, head, rm and test -e, or pass the line to
      powershell -Command '…'.
  - id: shell-tab
    type: hint
    tool: (shell)
    contains: "cut: the delimiter must be a single character"
    also: ["sort: multi-character tab"]
    advice: "'\\t' is two characters. Write $'\\t' for a tab; to split at several characters, use awk -F."
  - id: shell-tail-count
    type: hint
    tool: tail
    contains: option used in invalid context
    advice: With several files, write the count as -n N.
  - id: shell-no-rg
    type: hint
    tool: (shell)
    contains: ": rg: command not found"
    also: ["command not found: rg\n"]
    advice: Use git grep -nE PATTERN, or grep -rnE PATTERN with --include='*.EXT' for a type.
  - id: shell-no-fd
    type: hint
    tool: (shell)
    contains: ": fd: command not found"
    also: ["command not found: fd\n"]
    advice: >-
      Debian and Ubuntu name it fdfind. Otherwise use find . -name 'PATTERN', or git ls-files 'PATTERN'.
  - id: shell-no-tree
    type: hint
    tool: (shell)
    contains: ": tree: command not found"
    also: ["command not found: tree\n"]
    advice: Use git ls-files, or find . -maxdepth 2 -not -path '*/.*'.
  - id: shell-no-jq
    type: hint
    tool: (shell)
    contains: ": jq: command not found"
    also: ["command not found: jq\n"]
    advice: >-
      Use python3 -m json.tool to print JSON, and python3 -c or node -e to pick from it. gh has its own --jq.
  - id: shell-no-yq
    type: hint
    tool: (shell)
    contains: ": yq: command not found"
    also: ["command not found: yq\n"]
    advice: Read the YAML with python3 and its yaml module, or with ruby -ryaml.
  - id: shell-no-bc
    type: hint
    tool: (shell)
    contains: ": bc: command not found"
    also: ["command not found: bc\n"]
    advice: Use $((…)) for whole numbers, and awk 'BEGIN { print 1 / 3 }' for fractions.
  - id: shell-no-xxd
    type: hint
    tool: (shell)
    contains: ": xxd: command not found"
    also:
      - "command not found: xxd\n"
      - ": hexdump: command not found"
      - "command not found: hexdump\n"
    advice: Use od -An -tx1 for bytes in hex, or od -c for characters.
  - id: shell-no-wget
    type: hint
    tool: (shell)
    contains: ": wget: command not found"
    also: ["command not found: wget\n"]
    advice: Use curl -fsSL URL, with -o FILE to save it.
  - id: shell-no-ports
    type: hint
    tool: (shell)
    contains: ": lsof: command not found"
    also:
      - "command not found: lsof\n"
      - ": netstat: command not found"
      - "command not found: netstat\n"
      - ": ss: command not found"
      - "command not found: ss\n"
    advice: >-
      To see what listens on a port, use ss -ltnp on Linux, lsof -nP -iTCP -sTCP:LISTEN on macOS, and netstat
      -ano on Windows.
  - id: shell-no-sqlite
    type: hint
    tool: (shell)
    contains: ": sqlite3: command not found"
    also: ["command not found: sqlite3\n"]
    advice: >-
      Python has SQLite built in: use its sqlite3 module, or from 3.12, python3 -m sqlite3 FILE 'QUERY'.
  - id: shell-no-zip
    type: hint
    tool: (shell)
    contains: ": unzip: command not found"
    also: ["command not found: unzip\n", ": zip: command not found", "command not found: zip\n"]
    advice: Use python3 -m zipfile, with -l to list, -e to extract and -c to create.
  - id: shell-no-curl
    type: hint
    tool: (shell)
    contains: ": curl: command not found"
    also: ["command not found: curl\n"]
    advice: Use wget -qO- URL, Node's fetch, or Python's urllib.request.
  - id: shell-no-bat
    type: hint
    tool: (shell)
    contains: ": bat: command not found"
    also: ["command not found: bat\n"]
    advice: Use cat -n FILE, or sed -n '10,20p' FILE for a part.
  - id: shell-no-processes
    type: hint
    tool: (shell)
    contains: ": ps: command not found"
    also: ["command not found: ps\n", ": pgrep: command not found", "command not found: pgrep\n"]
    advice: "On Linux, /proc/*/cmdline names each process: grep -la NAME /proc/[0-9]*/cmdline."
  - id: shell-no-dns
    type: hint
    tool: (shell)
    contains: ": dig: command not found"
    also:
      - "command not found: dig\n"
      - ": nslookup: command not found"
      - "command not found: nslookup\n"
    advice: On Linux, getent hosts NAME resolves a name.
  - id: shell-no-database
    type: hint
    tool: (shell)
    contains: ": psql: command not found"
    also:
      - "command not found: psql\n"
      - ": mysql: command not found"
      - "command not found: mysql\n"
      - ": redis-cli: command not found"
      - "command not found: redis-cli\n"
    advice: >-
      If the database runs in a container, its client is there too: docker compose exec -T SERVICE CLIENT.
  - id: shell-no-jvm
    type: hint
    tool: (shell)
    contains: ": mvn: command not found"
    also: ["command not found: mvn\n", ": gradle: command not found", "command not found: gradle\n"]
    advice: Use the project's own ./mvnw or ./gradlew.
  - id: shell-no-gem
    type: hint
    tool: (shell)
    contains: ": rspec: command not found"
    also:
      - "command not found: rspec\n"
      - ": rubocop: command not found"
      - "command not found: rubocop\n"
      - ": rails: command not found"
      - "command not found: rails\n"
    advice: Run the project's gems with bundle exec, or from its bin folder.
  - id: shell-no-sudo
    type: hint
    tool: (shell)
    contains: ": sudo: command not found"
    also: ["command not found: sudo\n"]
    advice: "If id -u prints 0 you are root already, as in most containers: run the command without sudo."
cases:
  - line: echo 'it's'
    output: "bash: -c: line 1: unexpected EOF while looking for matching `''"
    hint: shell-open-quote
  - line: ls app/(auth)/page.tsx
    output: "bash: -c: line 1: syntax error near unexpected token `('"
    hint: shell-parentheses
  - line: git show <commit>
    output: "bash: -c: line 1: syntax error near unexpected token `newline'"
    hint: shell-angle
  - line: if true; then ls fi
    output: "bash: -c: line 2: syntax error: unexpected end of file"
    hint: shell-block
  - line: "ls\n&& ls"
    output: "bash: -c: line 2: syntax error near unexpected token `&&'"
    hint: shell-operator
  - line: "cat <<EOF\ntext\n  EOF"
    output: "bash: line 3: warning: here-document at line 1 delimited by end-of-file (wanted `EOF')"
    hint: shell-here-document
  - line: echo "${user.name}"
    output: "bash: line 1: ${user.name}: bad substitution"
    hint: shell-substitution
  - { line: "[[ -f notes ]]", output: "sh: 1: [[: not found", hint: shell-dash }
  - line: "[ $name = a ]"
    output: "bash: line 1: [: =: unary operator expected"
    hint: shell-test-quotes
  - line: printf '--- a\n'
    output: "bash: line 1: printf: --: invalid option"
    hint: shell-printf-dash
  - { line: cd /d C:/app, output: "bash: line 1: cd: too many arguments", hint: shell-cd }
  - line: Get-ChildItem
    output: "bash: line 1: Get-ChildItem: command not found"
    hint: shell-cmdlet
  - line: cut -d '\t' -f1 notes
    output: "cut: the delimiter must be a single character"
    hint: shell-tab
  - line: tail -5 notes a.json
    output: "tail: option used in invalid context -- 5"
    hint: shell-tail-count
  - { line: rg a, output: "bash: line 1: rg: command not found", hint: shell-no-rg }
  - { line: fd a, output: "bash: line 1: fd: command not found", hint: shell-no-fd }
  - { line: tree a, output: "bash: line 1: tree: command not found", hint: shell-no-tree }
  - { line: jq a, output: "bash: line 1: jq: command not found", hint: shell-no-jq }
  - { line: yq a, output: "bash: line 1: yq: command not found", hint: shell-no-yq }
  - { line: bc a, output: "bash: line 1: bc: command not found", hint: shell-no-bc }
  - { line: xxd a, output: "bash: line 1: xxd: command not found", hint: shell-no-xxd }
  - { line: wget a, output: "bash: line 1: wget: command not found", hint: shell-no-wget }
  - { line: lsof a, output: "bash: line 1: lsof: command not found", hint: shell-no-ports }
  - { line: sqlite3 a, output: "bash: line 1: sqlite3: command not found", hint: shell-no-sqlite }
  - { line: unzip a, output: "bash: line 1: unzip: command not found", hint: shell-no-zip }
  - { line: curl a, output: "bash: line 1: curl: command not found", hint: shell-no-curl }
  - { line: bat a, output: "bash: line 1: bat: command not found", hint: shell-no-bat }
  - { line: ps a, output: "bash: line 1: ps: command not found", hint: shell-no-processes }
  - { line: dig a, output: "bash: line 1: dig: command not found", hint: shell-no-dns }
  - { line: psql a, output: "bash: line 1: psql: command not found", hint: shell-no-database }
  - { line: mvn a, output: "bash: line 1: mvn: command not found", hint: shell-no-jvm }
  - { line: rspec a, output: "bash: line 1: rspec: command not found", hint: shell-no-gem }
  - { line: sudo a, output: "bash: line 1: sudo: command not found", hint: shell-no-sudo }
  - { line: python3 a.py, output: "SyntaxError: unmatched ')'" }
  - { line: fdisk -l, output: "zsh:1: command not found: fdisk" }
