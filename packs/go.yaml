format: 1
summary: Paths of packages, flags of go test, and golangci-lint 2
rules:
  - id: go-relative
    type: hint
    tool: go
    contains: is not in std
    also: [is not in GOROOT]
    advice: "If that is a folder of this module, write ./ before it: go test ./FOLDER/... covers all beneath."
  - id: go-duration
    type: hint
    tool: go
    command: test
    contains: "for flag -timeout: parse error"
    advice: A duration needs its unit, as in -timeout 30s.
  - id: go-test-flags
    type: hint
    tool: go
    command: test
    contains: "flag provided but not defined: -verbose\n"
    also:
      - "flag provided but not defined: -k\n"
      - "flag provided but not defined: -grep\n"
      - "flag provided but not defined: -coverage\n"
    advice: go test takes -v, -run PATTERN and -cover.
  - id: go-test-pattern
    type: hint
    tool: go
    command: test
    contains: invalid regexp for element
    advice: >-
      -run takes a regular expression, split at / for subtests. Put a backslash before ( and [, and write _
      for a space.
  - id: go-fmt-flags
    type: hint
    tool: go
    command: fmt
    contains: flag provided but not defined
    advice: go fmt ./... rewrites files with no flag. -l, -d, -s and -w belong to gofmt.
  - id: go-mod-commands
    type: hint
    tool: go
    command: mod
    contains: "go mod: unknown command"
    also: ["go mod update: unknown command", "'go mod tidy' accepts no arguments"]
    advice: >-
      go get MODULE@latest adds or updates a module, go list -m all lists them, and go mod tidy takes no path.
  - id: go-install-version
    type: hint
    tool: go
    command: install
    contains: requires a version when current directory is not in a module
    also: [no required module provides package]
    advice: "To install a program that is not the module's own, name its version: go install PATH@latest."
  - id: go-lint-disable-all
    type: hint
    tool: golangci-lint
    contains: "unknown flag: --disable-all"
    also: ["unknown flag: --enable-all", "unknown flag: --fast\n"]
    advice: >-
      In version 2, write --default=none, --default=all or --fast-only. --enable-only=NAME runs one linter.
  - id: go-lint-format
    type: hint
    tool: golangci-lint
    command: run
    contains: "unknown flag: --out-format"
    advice: In version 2, write --output.json.path=stdout or --output.text.path=stdout.
  - id: go-absent
    type: hint
    tool: (shell)
    contains: ": go: command not found"
    also:
      - "command not found: go\n"
      - ": gofmt: command not found"
      - "command not found: gofmt\n"
      - The term 'go' is not recognized
    advice: >-
      This shell's PATH may only lack it. Look in /usr/local/go/bin, /opt/homebrew/bin or C:\Program
      Files\Go\bin, or use mise exec -- go.
  - id: go-no-tool
    type: hint
    tool: (shell)
    contains: ": golangci-lint: command not found"
    also:
      - "command not found: golangci-lint\n"
      - ": staticcheck: command not found"
      - "command not found: staticcheck\n"
      - ": goimports: command not found"
      - "command not found: goimports\n"
    advice: >-
      go install puts programs in "$(go env GOPATH)/bin", which the PATH may lack. go vet ./... and gofmt need
      no installing.
cases:
  - line: go build src
    output: package src is not in GOROOT (/usr/lib/go-1.19/src/src)
    hint: go-relative
  - line: go test -timeout 30 .
    output: 'invalid value "30" for flag -timeout: parse error'
    hint: go-duration
  - { line: go test . -verbose, output: "flag provided but not defined: -verbose", hint: go-test-flags }
  - line: go test -run 'TestA(' .
    output:
      'testing: invalid regexp for element 0 of -test.run ("TestA("): error parsing regexp: missing closing
      ): `TestA(`'
    hint: go-test-pattern
  - { line: go fmt -w ., output: "flag provided but not defined: -w", hint: go-fmt-flags }
  - { line: go mod update, output: "go mod update: unknown command", hint: go-mod-commands }
  - line: cd /; go install example.com/a
    output: "go: 'go install' requires a version when current directory is not in a module"
    hint: go-install-version
  - line: golangci-lint run --disable-all
    output: "Error: unknown flag: --disable-all"
    hint: go-lint-disable-all
  - line: golangci-lint run --out-format json
    output: "Error: unknown flag: --out-format"
    hint: go-lint-format
  - { line: go test ./..., output: "bash: line 1: go: command not found", hint: go-absent }
  - line: golangci-lint .
    output: "bash: line 1: golangci-lint: command not found"
    hint: go-no-tool
