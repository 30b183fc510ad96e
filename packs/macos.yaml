format: 1
summary: GNU options that the tools of macOS lack, and the reverse
rules:
  # GNU cat reads -vet as -A too, so this holds on a Mac with coreutils.
  - { id: macos-cat, type: alias, tool: cat, of: param, from: -A, to: -vet, when: { os: [darwin] } }
  - id: macos-grep-perl
    type: hint
    tool: grep
    contains: invalid option -- P
    advice: This grep has no -P. Use -E with [0-9] for \d, or perl -ne for look-around and \K.
  - id: macos-sed-in-place
    type: hint
    tool: sed
    contains: invalid command code
    advice: If you used -i, this sed took the script for a backup suffix. Write sed -i '' SCRIPT FILE.
  - id: macos-date
    type: hint
    tool: date
    contains: illegal option -- d
    advice: This date has no -d. Shift with -v, as in date -v-1d, and parse with date -j -f FORMAT TEXT.
  - id: macos-stat
    type: hint
    tool: stat
    contains: illegal option -- c
    advice: This stat takes its format after -f, with %z for the size and %m for the time of modification.
  - id: macos-head
    type: hint
    tool: head
    contains: illegal line count -- -
    advice: This head takes no negative count. sed '$d' drops the last line.
  - id: gnu-sed-in-place
    type: hint
    tool: sed
    contains: "can't read s/"
    advice: This sed took the script for a file. GNU sed wants -i with no '' after it.
  - id: gnu-date
    type: hint
    tool: date
    contains: invalid option -- 'v'
    advice: GNU date has no -v. Write date -d '1 day ago'.
cases:
  - { line: cat -A Cargo.toml | head, os: darwin, becomes: cat -vet Cargo.toml | head }
  - { line: cat -A Cargo.toml, os: linux }
  - { line: grep -oP '\d+' notes, output: "grep: invalid option -- P", hint: macos-grep-perl }
  - {
      line: sed -i s/a/b/ ./notes,
      output: 'sed: 1: "./notes": invalid command code .',
      hint: macos-sed-in-place,
    }
  - { line: date -d yesterday, output: "date: illegal option -- d", hint: macos-date }
  - { line: stat -c %s notes, output: "stat: illegal option -- c", hint: macos-stat }
  - { line: head -n -1 notes, output: "head: illegal line count -- -1", hint: macos-head }
  - {
      line: sed -i '' s/zz/b/ Cargo.toml,
      output: "sed: can't read s/zz/b/: No such file or directory",
      hint: gnu-sed-in-place,
    }
  - { line: date -v-1d, output: "date: invalid option -- 'v'", hint: gnu-date }
