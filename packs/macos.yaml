format: 1
summary: GNU options and programs that macOS lacks, and the reverse
rules:
  # GNU cat reads -vet as -A too, so this holds on a Mac with coreutils.
  - id: macos-cat
    type: alias
    tool: cat
    of: param
    from: -A
    to: -vet
    when: { os: [darwin] }
  - id: macos-grep-perl
    type: hint
    tool: grep
    contains: "grep: invalid option -- P"
    advice: This grep has no -P. Use -E with [0-9] for \d, or perl -ne for look-around and \K.
  - id: macos-sed-in-place
    type: hint
    tool: sed
    contains: invalid command code
    also: [undefined label, extra characters at the end of, -i may not be used with stdin]
    advice: >-
      If you used -i, this sed took the script for a backup suffix: write sed -i '' SCRIPT FILE. It also wants
      ; before a closing }. perl -pi -e works on every system.
  - id: macos-sed-append
    type: hint
    tool: sed
    contains: expects \ followed by text
    also: [extra characters after \ at the end of]
    advice: >-
      This sed wants '' after -i, and the text of a, i or c on a new line after a backslash. perl -pi -e is
      simpler.
  - id: macos-sed-flag
    type: hint
    tool: sed
    contains: bad flag in substitute command
    advice: >-
      If the text holds a /, use another delimiter, as in s|a/b|c|. This sed also wants ; before a closing },
      and '' after -i.
  - id: macos-date
    type: hint
    tool: date
    contains: "date: illegal option -- d"
    also: ["date: illegal option -- -"]
    advice: >-
      This date has no -d. Shift with -v, as in date -v-1d, parse with date -j -f FORMAT TEXT, and read
      seconds with date -r SECONDS.
  - id: macos-stat
    type: hint
    tool: stat
    contains: "stat: illegal option -- c"
    also: ["stat: illegal option -- -"]
    advice: This stat takes its format after -f, with %z for the size and %m for the time of modification.
  - id: macos-head
    type: hint
    tool: head
    contains: illegal line count -- -
    advice: This head takes no negative count. sed '$d' drops the last line.
  - id: macos-find-printf
    type: hint
    tool: find
    contains: "-printf: unknown primary or operator"
    advice: This find has no -printf. Use -exec stat -f '%m %z %N' {} + for time, size and path.
  - id: macos-find-path
    type: hint
    tool: find
    contains: "find: illegal option -- "
    advice: "This find needs the folder before any test: find . -name 'PATTERN'."
  - id: macos-xargs
    type: hint
    tool: (shell)
    contains: "xargs: illegal option -- d"
    also: ["xargs: invalid option -- d"]
    advice: This xargs has no -d. Write tr '\n' '\0' | xargs -0.
  - id: macos-du
    type: hint
    tool: du
    contains: "du: unrecognized option `--max-depth"
    also: ["du: illegal option -- b", "du: invalid option -- b", "du: illegal option -- -"]
    advice: "This du takes -d N for the depth, and has no -b: use -k, or wc -c for a file's bytes."
  - id: macos-ls
    type: hint
    tool: ls
    contains: "ls: unrecognized option `--"
    also: ["ls: illegal option -- -"]
    advice: This ls has none of GNU's long options. -lT shows full times, -t sorts by time and -S by size.
  - id: macos-ps
    type: hint
    tool: ps
    contains: "ps: illegal option -- -"
    advice: >-
      This ps has no long options. Sort with -r for processor or -m for memory, as in ps -Ao pid,%cpu,comm -r.
  - id: macos-base64
    type: hint
    tool: base64
    contains: "base64: illegal option -- w"
    also: ["base64: invalid option -- w", "base64: invalid argument"]
    advice: "This base64 does not wrap lines, and reads a file only from -i or stdin: base64 < FILE."
  - id: macos-awk
    type: hint
    tool: awk
    contains: calling undefined function
    also: [function gensub never defined]
    advice: gensub, strftime and asort are GNU awk's. Use sub or gsub on a copy, or perl -ne.
  - id: macos-bash
    type: hint
    tool: (shell)
    contains: "declare: -A: invalid option"
    also: [": mapfile: command not found", ": readarray: command not found"]
    advice: >-
      This is bash 3, which has no associative arrays or mapfile. Use a case statement or a while read loop.
  - id: macos-no-timeout
    type: hint
    tool: (shell)
    contains: ": timeout: command not found"
    also:
      - "command not found: timeout\n"
      - ": gtimeout: command not found"
      - "command not found: gtimeout\n"
    advice: >-
      macOS has no timeout. Use your tool's own time limit, or perl -e 'alarm shift; exec @ARGV' SECONDS
      COMMAND.
  - id: macos-no-tac
    type: hint
    tool: (shell)
    contains: ": tac: command not found"
    also: ["command not found: tac\n"]
    advice: macOS has no tac. Use tail -r.
  - id: macos-no-checksum
    type: hint
    tool: (shell)
    contains: ": sha256sum: command not found"
    also:
      - "command not found: sha256sum\n"
      - ": md5sum: command not found"
      - "command not found: md5sum\n"
    advice: On macOS, use shasum -a 256, or md5 -r.
  - id: macos-no-system
    type: hint
    tool: (shell)
    contains: ": nproc: command not found"
    also:
      - "command not found: nproc\n"
      - ": free: command not found"
      - "command not found: free\n"
      - ": lscpu: command not found"
      - "command not found: lscpu\n"
    advice: On macOS, use sysctl -n hw.ncpu for processors, and sysctl -n hw.memsize or vm_stat for memory.
  - id: gnu-sed-in-place
    type: hint
    tool: sed
    contains: can't read s/
    also: [can't read s|, "can't read : No such"]
    advice: This sed took the script, or '', for a file. GNU sed wants -i with no '' after it.
  - id: gnu-date
    type: hint
    tool: date
    contains: invalid option -- 'v'
    also: [invalid option -- 'j']
    advice: GNU date shifts and parses with -d, as in date -d '1 day ago'.
  - id: gnu-stat
    type: hint
    tool: stat
    contains: cannot read file system information for '%
    advice: GNU stat takes its format after -c, with %s for the size and %Y for the time of modification.
cases:
  - { line: cat -A Cargo.toml | head, os: darwin, becomes: cat -vet Cargo.toml | head }
  - { line: cat -A Cargo.toml, os: linux }
  - { line: grep -oP '\d+' notes, output: "grep: invalid option -- P", hint: macos-grep-perl }
  - line: sed -i s/a/b/ ./notes
    output: 'sed: 1: "./notes": invalid command code .'
    hint: macos-sed-in-place
  - line: sed -i '' '2a text' notes
    output: 'sed: 1: "2a text": command a expects \ followed by text'
    hint: macos-sed-append
  - line: sed '/a/{s/a/b/}' notes
    output: 'sed: 1: "/a/{s/a/b/}": bad flag in substitute command: ''}'''
    hint: macos-sed-flag
  - { line: date -d yesterday, output: "date: illegal option -- d", hint: macos-date }
  - { line: stat -c %s notes, output: "stat: illegal option -- c", hint: macos-stat }
  - { line: head -n -1 notes, output: "head: illegal line count -- -1", hint: macos-head }
  - line: find . -printf '%s %p\n'
    output: "find: -printf: unknown primary or operator"
    hint: macos-find-printf
  - { line: find -name notes, output: "find: illegal option -- n", hint: macos-find-path }
  - { line: ls | xargs -d '\n' wc, output: "xargs: invalid option -- d", hint: macos-xargs }
  - { line: du --max-depth=1 ., output: "du: unrecognized option `--max-depth=1'", hint: macos-du }
  - line: ls -l --time-style=full-iso
    output: "ls: unrecognized option `--time-style=full-iso'"
    hint: macos-ls
  - { line: ps aux --sort=-%cpu, output: "ps: illegal option -- -", hint: macos-ps }
  - { line: base64 -w0 notes, output: "base64: illegal option -- w", hint: macos-base64 }
  - line: awk '{ print gensub(/a/, "b", 1) }' notes
    output: "awk: calling undefined function gensub"
    hint: macos-awk
  - { line: bash report.sh, output: "report.sh: line 2: declare: -A: invalid option", hint: macos-bash }
  - { line: timeout 5 ls, output: "bash: line 1: timeout: command not found", hint: macos-no-timeout }
  - { line: tac 5 ls, output: "bash: line 1: tac: command not found", hint: macos-no-tac }
  - line: sha256sum 5 ls
    output: "bash: line 1: sha256sum: command not found"
    hint: macos-no-checksum
  - { line: nproc 5 ls, output: "bash: line 1: nproc: command not found", hint: macos-no-system }
  - line: sed -i '' s/zz/b/ Cargo.toml
    output: "sed: can't read s/zz/b/: No such file or directory"
    hint: gnu-sed-in-place
  - { line: date -v-1d, output: "date: invalid option -- 'v'", hint: gnu-date }
  - line: stat -f %z notes
    output: "stat: cannot read file system information for '%z': No such file or directory"
    hint: gnu-stat
