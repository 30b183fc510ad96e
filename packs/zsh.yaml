format: 1
summary: Patterns, words and habits from bash that zsh reads otherwise
rules:
  - id: zsh-no-matches
    type: hint
    tool: (shell)
    contains: "no matches found: "
    advice: >-
      zsh does not run a command when an unquoted *, ? or [ ] in it matches no file. If the word is a URL or a pattern
      for the program itself, put it in single quotes.
  - id: zsh-equals
    type: hint
    tool: (shell)
    contains: "= not found"
    advice: zsh looks up a word that starts with = as a program. Put it in quotes, and in [ ] compare with a single =.
  - id: zsh-status
    type: hint
    tool: (shell)
    contains: "read-only variable: status"
    advice: zsh keeps the last exit code in status. Give your variable another name, such as rc.
  - id: zsh-sort-specifier
    type: hint
    tool: (shell)
    contains: ": unknown sort specifier"
    advice: &parentheses zsh reads parentheses at the end of a word as a filter on file names. Put the word in quotes.
  - {
      id: zsh-file-attribute,
      type: hint,
      tool: (shell),
      contains: ": unknown file attribute",
      advice: *parentheses,
    }
  - id: zsh-mapfile
    type: hint
    tool: (shell)
    contains: "command not found: mapfile"
    advice: zsh has no mapfile. Write lines=("${(@f)$(COMMAND)}"), or run the script with bash.
  - { id: zsh-quote-include, type: quote, tool: grep, param: --include, when: &zsh { shell: [zsh] } }
  - { id: zsh-quote-name, type: quote, tool: find, param: -name, characters: "*?", when: *zsh }
  - { id: zsh-quote-refs, type: quote, tool: git, command: ls-remote, characters: "*", when: *zsh }
cases:
  - { line: ls *.zz, output: "zsh:1: no matches found: *.zz", hint: zsh-no-matches }
  - { line: echo ===, output: "zsh:1: == not found", hint: zsh-equals }
  - { line: status=1, output: "zsh:1: read-only variable: status", hint: zsh-status }
  - { line: echo foo(o), output: "zsh:1: unknown sort specifier", hint: zsh-sort-specifier }
  - { line: echo a(b), output: "zsh:1: unknown file attribute: b", hint: zsh-file-attribute }
  - { line: mapfile a, output: "zsh:1: command not found: mapfile", hint: zsh-mapfile }
  - { line: grep -rn main src --include=*.rs, shell: zsh, becomes: grep -rn main src '--include=*.rs' }
  - { line: find . -name *.rs, shell: zsh, becomes: find . -name '*.rs' }
  - { line: git ls-remote . refs/heads/*, shell: zsh, becomes: git ls-remote . 'refs/heads/*' }
  - { line: grep -n main src/*.rs, shell: zsh }
  - { line: find src/* -name main.rs, shell: zsh }
  - { line: find . -name *.rs, shell: bash }
