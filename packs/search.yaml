format: 1
summary: Patterns, scripts and flags of grep, ripgrep, find, sed, awk and jq
rules:
  - id: search-leading-dash
    type: hint
    tool: grep
    contains: "grep: unrecognized option '--"
    also:
      - "grep: unrecognized option `--"
      - invalid option -- '>'
      - invalid option -- >
      - invalid option -- ' '
    advice: >-
      If that is your pattern, put -e before it, or it is read as a flag. For ripgrep's --type and --glob,
      grep has --include='*.EXT'.
  - id: search-parenthesis
    type: hint
    tool: grep
    contains: Unmatched ( or \(
    also: [Unmatched ) or \), parentheses not balanced]
    advice: With -E a bare ( opens a group, and without it \( does. Write [(] for the character, or use -F.
  - id: search-bracket
    type: hint
    tool: grep
    contains: "grep: Unmatched ["
    also:
      - "grep: Invalid regular expression"
      - "grep: Invalid range end"
      - brackets ([ ]) not balanced
      - "grep: invalid character range"
    advice: Write \[ for a bracket, and put - last inside [ ]. For plain text, use -F.
  - id: search-brace
    type: hint
    tool: grep
    contains: "grep: Unmatched \\{"
    also: ["grep: Invalid content of \\{\\}", braces not balanced, invalid repetition count]
    advice: With -E a bare { opens a count, and without it \{ does. Write [{] for the character, or use -F.
  - id: search-backslash
    type: hint
    tool: grep
    contains: "grep: Trailing backslash"
    also: ["grep: trailing backslash"]
    advice: To find a backslash, write '\\' in single quotes, or use -F.
  - id: search-look-behind
    type: hint
    tool: grep
    contains: lookbehind assertion is not fixed length
    advice: Write PREFIX\K in place of (?<=PREFIX); it may have any length.
  - id: search-matchers
    type: hint
    tool: grep
    contains: conflicting matchers specified
    advice: Give only one of -E, -F and -P. -P covers what -E can do.
  - id: search-rg-regex
    type: hint
    tool: rg
    contains: "error: unclosed group"
    also:
      - "error: unopened group"
      - "error: unclosed character class"
      - "error: unclosed counted repetition"
      - "error: repetition quantifier expects"
      - "error: repetition operator missing"
      - "error: unrecognized escape sequence"
    advice: >-
      Put a backslash before ( ) [ { * and + where they are plain characters, and before no quote or letter.
      For plain text use -F, with -e before each alternative; file patterns go after -g.
  - { id: search-rg-include, type: alias, tool: rg, of: param, from: --include, to: --glob }
  - id: search-rg-flags
    type: hint
    tool: rg
    contains: unrecognized flag --
    also:
      - Found argument '--
      - unrecognized flag -R
      - Found argument '-R
      - unrecognized flag ->
      - Found argument '->
    advice: >-
      ripgrep recurses by itself, and takes -g '*.EXT' and -g '!FOLDER' for grep's --include and --exclude. If
      that is your pattern, put -e before it.
  - id: search-rg-encoding
    type: hint
    tool: rg
    contains: unknown encoding
    advice: "In ripgrep -E names an encoding. Leave it out: patterns are extended already."
  - id: search-rg-type
    type: hint
    tool: rg
    contains: "unrecognized file type: "
    advice: >-
      Types are not extensions: ts covers .tsx, js covers .jsx, and .rs is rust. For one extension, use -g
      '*.EXT'.
  - id: search-find-order
    type: hint
    tool: find
    contains: paths must precede expression
    advice: >-
      Put folders first, and each pattern in single quotes. Join several as \( -name 'A' -o -name 'B' \).
  - id: search-find-exec
    type: hint
    tool: find
    contains: missing argument to `-exec'
    also: ["-exec: no terminating"]
    advice: End -exec with {} + or with {} \; and a space before it. A pipe inside it needs sh -c.
  - id: search-sed-delimiter
    type: hint
    tool: sed
    contains: unknown option to `s'
    advice: The text probably holds the delimiter. Choose another, as in s|a/b|c|.
  - id: search-sed-unterminated
    type: hint
    tool: sed
    contains: unterminated `s' command
    also: [unterminated substitute, unescaped newline inside substitute]
    advice: >-
      s needs three delimiters, with no line break or unclosed [ between them. For text of several lines, use
      perl -0pi -e or an editing tool.
  - id: search-sed-groups
    type: hint
    tool: sed
    contains: invalid reference \
    also:
      - not defined in the RE
      - Unmatched ( or \(
      - Unmatched ) or \)
      - parentheses not balanced
    advice: With -E, ( ) is a group and \( a parenthesis; without it, the reverse.
  - id: search-sed-range
    type: hint
    tool: sed
    contains: "unknown command: `-'"
    also: ["unknown command: `,'", ": missing command"]
    advice: >-
      Print lines with sed -n '10,20p'. If the numbers come from variables, one may be empty or negative.
  - id: search-awk-syntax
    type: hint
    tool: awk
    contains: "awk: syntax error at source line"
    also: [syntax error at or near, ^ syntax error, backslash not last character]
    advice: >-
      Put the program in single quotes, so that the shell leaves $1 alone, and pass values with -v name=VALUE.
      match() with a third argument works only in GNU awk.
  - id: search-jq-quoting
    type: hint
    tool: jq
    contains: unexpected INVALID_CHARACTER
    advice: >-
      In a filter, strings take double quotes, with the whole in single quotes and no backslash before " or !.
      If != arrives as \!=, write (A == B | not).
  - id: search-jq-key
    type: hint
    tool: jq
    contains: /0 is not defined
    also: [unexpected ':']
    advice: >-
      Quote a key that holds - or :, as in .["dev-dependencies"]. A field needs its dot, a string its double
      quotes, and length counts.
  - id: search-jq-shape
    type: hint
    tool: jq
    contains: Cannot index array with string
    also: [Cannot index object with number, Cannot index string with string]
    advice: The data has another shape. See it with jq 'type, keys?', and step into a list with .[].
cases:
  - line: grep '--- FAIL' notes
    output: "grep: unrecognized option '--- FAIL'"
    hint: search-leading-dash
  - { line: grep -E 'a(' notes, output: "grep: Unmatched ( or \\(", hint: search-parenthesis }
  - { line: "grep 'a[b' notes", output: "grep: Unmatched [, [^, [:, [., or [=", hint: search-bracket }
  - { line: "grep 'a\\{' notes", output: "grep: Unmatched \\{", hint: search-brace }
  - { line: grep 'a\' notes, output: "grep: Trailing backslash", hint: search-backslash }
  - line: grep -oP '(?<=a +)b' notes
    output: "grep: lookbehind assertion is not fixed length"
    hint: search-look-behind
  - { line: grep -EP a notes, output: "grep: conflicting matchers specified", hint: search-matchers }
  - { line: rg 'a(' ., output: "error: unclosed group", hint: search-rg-regex }
  - { line: rg --include '*.rs' main ., becomes: rg --glob '*.rs' main . }
  - line: rg --exclude-dir=a b .
    output: "error: Found argument '--exclude-dir' which wasn't expected, or isn't valid in this context"
    hint: search-rg-flags
  - line: rg -E 'a|b' .
    output: "grep config error: unknown encoding: a|b"
    hint: search-rg-encoding
  - { line: rg -t tsx a ., output: "unrecognized file type: tsx", hint: search-rg-type }
  - { line: rg -e --include . }
  - line: find . -name a b
    output: "find: paths must precede expression: `b'"
    hint: search-find-order
  - { line: "find . -exec ls {}", output: "find: missing argument to `-exec'", hint: search-find-exec }
  - line: sed 's/a/b/c/' notes
    output: "sed: -e expression #1, char 7: unknown option to `s'"
    hint: search-sed-delimiter
  - line: sed 's/a/b' notes
    output: "sed: -e expression #1, char 5: unterminated `s' command"
    hint: search-sed-unterminated
  - line: sed 's/(a)/\1/' notes
    output: "sed: -e expression #1, char 9: invalid reference \\1 on `s' command's RHS"
    hint: search-sed-groups
  - line: sed -n '1-5p' notes
    output: "sed: -e expression #1, char 2: unknown command: `-'"
    hint: search-sed-range
  - line: awk '{ match($0, /a/, m) }' notes
    output: "awk: syntax error at source line 1"
    hint: search-awk-syntax
  - line: jq '.items[] | select(.n \!= 1)' a.json
    output: "jq: error: syntax error, unexpected INVALID_CHARACTER, expecting ';' or ')' (Unix shell quoting
      issues?) at <top-level>, line 1:"
    hint: search-jq-quoting
  - line: jq .a-b a.json
    output: "jq: error: b/0 is not defined at <top-level>, line 1:"
    hint: search-jq-key
  - line: jq .items.n a.json
    output: 'jq: error (at a.json:1): Cannot index array with string "n"'
    hint: search-jq-shape
