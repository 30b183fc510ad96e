format: 1
summary: Arguments that belong after --, and targets and commands that are not there
rules:
  - id: cargo-test-arguments
    type: hint
    tool: cargo
    command: test
    contains: "error: unexpected argument '"
    advice: >-
      cargo test takes one name. Further names, and flags of the tests such as --nocapture, go after --, as in
      cargo test -- first second --nocapture.
  - id: cargo-run-arguments
    type: hint
    tool: cargo
    command: run
    contains: "error: unexpected argument '"
    advice: The program's own flags go after --, as in cargo run -- --port 80.
  - id: cargo-clippy-lints
    type: hint
    tool: cargo
    command: clippy
    contains: unexpected argument '-D'
    also: [unexpected argument '-W', unexpected argument '-A']
    advice: Lint levels go after --, as in cargo clippy -- -D warnings.
  - id: cargo-fmt-flags
    type: hint
    tool: cargo
    command: fmt
    contains: unexpected argument '--fix'
    also: [unexpected argument '--write', unexpected argument '--workspace']
    advice: cargo fmt rewrites files unless it is given --check. --all covers the workspace.
  - id: cargo-no-library
    type: hint
    tool: cargo
    contains: no library targets found
    advice: This package has only binaries. Use --bins in place of --lib.
  - id: cargo-test-target
    type: hint
    tool: cargo
    command: test
    contains: no test target named
    advice: >-
      --test names a file in tests/. To run a test by its name, write cargo test NAME; in a workspace, add -p
      PACKAGE.
  - id: cargo-package
    type: hint
    tool: cargo
    contains: package ID specification `
    advice: >-
      -p takes the name in a package's Cargo.toml, not its folder. cargo tree --workspace --depth 0 lists them.
  - id: cargo-nextest
    type: hint
    tool: cargo
    contains: "no such command: `nextest`"
    advice: nextest is not installed. cargo test NAME runs the same tests.
  - id: cargo-absent
    type: hint
    tool: (shell)
    contains: ": cargo: command not found"
    also: ["command not found: cargo\n", ": rustc: command not found", "command not found: rustc\n"]
    advice: >-
      rustup installs into ~/.cargo/bin, which this shell's PATH may lack. Try . "$HOME/.cargo/env" first.
cases:
  - { line: cargo test a b, output: "error: unexpected argument 'b' found", hint: cargo-test-arguments }
  - line: cargo run --port 80
    output: "error: unexpected argument '--port' found"
    hint: cargo-run-arguments
  - line: cargo clippy -D warnings
    output: "error: unexpected argument '-D' found"
    hint: cargo-clippy-lints
  - { line: cargo fmt --fix, output: "error: unexpected argument '--fix' found", hint: cargo-fmt-flags }
  - line: cargo test --lib
    output: "error: no library targets found in package `x`"
    hint: cargo-no-library
  - line: cargo test --test zz
    output: "error: no test target named `zz` in default-run packages"
    hint: cargo-test-target
  - line: cargo test -p zz
    output: "error: package ID specification `zz` did not match any packages"
    hint: cargo-package
  - { line: cargo nextest run, output: "error: no such command: `nextest`", hint: cargo-nextest }
  - { line: cargo test, output: "bash: line 1: cargo: command not found", hint: cargo-absent }
