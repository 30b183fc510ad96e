format: 1
summary: Arguments that belong after --, and --lib in a package with no library
rules:
  - id: cargo-test-arguments
    type: hint
    tool: cargo
    command: test
    contains: "error: unexpected argument '"
    advice: >-
      cargo test takes one name. Further names, and flags of the tests such as --nocapture, go after --, as in
      cargo test -- first second --nocapture.
  - id: cargo-clippy-lints
    type: hint
    tool: cargo
    command: clippy
    contains: unexpected argument '-D'
    advice: Lint levels go after --, as in cargo clippy -- -D warnings.
  - id: cargo-no-library
    type: hint
    tool: cargo
    contains: no library targets found
    advice: This package has only binaries. Use --bins in place of --lib.
cases:
  - { line: cargo test a b, output: "error: unexpected argument 'b' found", hint: cargo-test-arguments }
  - {
      line: cargo clippy -D warnings,
      output: "error: unexpected argument '-D' found",
      hint: cargo-clippy-lints,
    }
  - {
      line: cargo test --lib,
      output: "error: no library targets found in package `x`",
      hint: cargo-no-library,
    }
