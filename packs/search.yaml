format: 1
summary: Patterns that grep and ripgrep cannot read, and grep's flags given to ripgrep
rules:
  - id: search-leading-dash
    type: hint
    tool: grep
    contains: unrecognized option '---
    advice: &dash A pattern that starts with a dash is read as a flag. Put -e before it.
  - {
      id: search-leading-dash-bsd,
      type: hint,
      tool: grep,
      contains: "unrecognized option `---",
      advice: *dash,
    }
  - id: search-parenthesis
    type: hint
    tool: grep
    contains: Unmatched ( or \(
    advice: &group With -E a bare ( opens a group, and without it \( does. Write [(] for the character, or use -F.
  - { id: search-parenthesis-bsd, type: hint, tool: grep, contains: parentheses not balanced, advice: *group }
  - id: search-rg-group
    type: hint
    tool: rg
    contains: "error: unclosed group"
    advice: Write \( for a parenthesis, or search for plain text with -F.
  - { id: search-rg-include, type: alias, tool: rg, of: param, from: --include, to: --glob }
  - id: search-rg-tsx
    type: hint
    tool: rg
    contains: "unrecognized file type: tsx"
    advice: The type ts covers .tsx files too. For those alone, use -g '*.tsx'.
cases:
  - {
      line: grep '--- FAIL' Cargo.toml,
      output: "grep: unrecognized option '--- FAIL'",
      hint: search-leading-dash,
    }
  - {
      line: grep '--- FAIL' notes,
      output: "grep: unrecognized option `--- FAIL'",
      hint: search-leading-dash-bsd,
    }
  - { line: grep -E 'a(' Cargo.toml, output: 'grep: Unmatched ( or \(', hint: search-parenthesis }
  - { line: grep 'a\(' notes, output: "grep: parentheses not balanced", hint: search-parenthesis-bsd }
  - { line: rg 'a(' ., output: "error: unclosed group", hint: search-rg-group }
  - { line: rg --include '*.rs' main ., becomes: rg --glob '*.rs' main . }
  - { line: rg -t tsx a ., output: "unrecognized file type: tsx", hint: search-rg-tsx }
  - { line: rg -e --include . }
