format: 1
summary: Patterns, words and habits from bash that zsh reads otherwise
rules:
  - id: zsh-no-matches
    type: hint
    tool: (shell)
    contains: "no matches found: "
    also: [": bad pattern: "]
    advice: >-
      zsh does not run a command when an unquoted *, ? or [ ] in it matches no file. If the word is a URL, a
      path with brackets or a pattern for the program itself, put it in single quotes.
  - id: zsh-equals
    type: hint
    tool: (shell)
    contains: == not found
    also: [": = not found"]
    advice: >-
      zsh looks up a word that starts with = as a program. Put it in quotes, and in [ ] compare with a single
      =.
  - id: zsh-status
    type: hint
    tool: (shell)
    contains: "read-only variable: status"
    advice: zsh keeps the last exit code in status. Give your variable another name, such as rc.
  - id: zsh-qualifier
    type: hint
    tool: (shell)
    contains: ": unknown sort specifier"
    also: [": unknown file attribute", ": number expected", ": missing end of string"]
    advice: zsh reads parentheses at the end of a word as a filter on file names. Put the word in quotes.
  - id: zsh-mapfile
    type: hint
    tool: (shell)
    contains: "command not found: mapfile"
    also: ["command not found: readarray"]
    advice: zsh has no mapfile. Write lines=("${(@f)$(COMMAND)}"), or run the script with bash.
  - id: zsh-read
    type: hint
    tool: (shell)
    contains: "read:1: bad option: -a"
    also: ["-p: no coprocess"]
    advice: In zsh, read fills an array with -A, and takes its prompt as read 'name?PROMPT'.
  - id: zsh-shopt
    type: hint
    tool: (shell)
    contains: "command not found: shopt"
    advice: zsh has no shopt. ** works without it, and *(N) expands to nothing where no file matches.
  - id: zsh-time
    type: hint
    tool: (shell)
    contains: parse error near `time'
    advice: "In zsh, time must come first: time NAME=VALUE COMMAND."
  - id: zsh-path
    type: hint
    tool: (shell)
    contains: "command not found: ls\n"
    also:
      - "command not found: cat\n"
      - "command not found: sed\n"
      - "command not found: head\n"
      - "command not found: basename\n"
    advice: >-
      If the line sets a variable named path, as in for path in …, zsh has overwritten PATH with it. Give it
      another name.
  - { id: zsh-quote-include, type: quote, tool: grep, param: --include, when: { shell: [zsh] } }
  - { id: zsh-quote-exclude, type: quote, tool: grep, param: --exclude, when: { shell: [zsh] } }
  - id: zsh-quote-name
    type: quote
    tool: find
    param: -name
    characters: "*?"
    when: { shell: [zsh] }
  - id: zsh-quote-iname
    type: quote
    tool: find
    param: -iname
    characters: "*?"
    when: { shell: [zsh] }
  - id: zsh-quote-refs
    type: quote
    tool: git
    command: ls-remote
    characters: "*"
    when: { shell: [zsh] }
cases:
  - line: ls app/[id]/page.tsx
    output: "zsh:1: no matches found: app/[id]/page.tsx"
    hint: zsh-no-matches
  - { line: echo ===, output: "zsh:1: == not found", hint: zsh-equals }
  - { line: status=1, output: "zsh:1: read-only variable: status", hint: zsh-status }
  - { line: echo foo(o), output: "zsh:1: unknown sort specifier", hint: zsh-qualifier }
  - { line: mapfile a, output: "zsh:1: command not found: mapfile", hint: zsh-mapfile }
  - { line: read -a words, output: "zsh:read:1: bad option: -a", hint: zsh-read }
  - { line: shopt -s globstar, output: "zsh:1: command not found: shopt", hint: zsh-shopt }
  - { line: CI=1 time ls, output: "zsh:1: parse error near `time'", hint: zsh-time }
  - { line: for path in a; do ls a; done, output: "zsh:1: command not found: ls", hint: zsh-path }
  - line: grep -rn main src --include=*.rs
    shell: zsh
    becomes: grep -rn main src '--include=*.rs'
  - line: grep -rn main src --exclude=*.log
    shell: zsh
    becomes: grep -rn main src '--exclude=*.log'
  - { line: find . -name *.rs, shell: zsh, becomes: find . -name '*.rs' }
  - { line: find . -iname *.rs, shell: zsh, becomes: find . -iname '*.rs' }
  - { line: git ls-remote . refs/heads/*, shell: zsh, becomes: git ls-remote . 'refs/heads/*' }
  - { line: grep -n main src/*.rs, shell: zsh }
  - { line: find src/* -name main.rs, shell: zsh }
  - { line: find . -name *.rs, shell: bash }
