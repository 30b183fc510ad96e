format: 1
summary: python where only python3 exists, and pip outside a virtual environment
rules:
  # No alias: in a virtual environment, or on Windows, python is the right name.
  - id: python-absent-zsh
    type: hint
    tool: python
    contains: "command not found: python"
    advice: &python3 There is no python on the PATH. Use python3, or the one in the project's virtual environment.
  - {
      id: python-absent-bash,
      type: hint,
      tool: python,
      contains: "python: command not found",
      advice: *python3,
    }
  - id: python-managed
    type: hint
    tool: (shell)
    contains: "error: externally-managed-environment"
    advice: Install into a virtual environment, with python3 -m venv .venv and then .venv/bin/pip install.
  - id: python-backslash
    type: hint
    tool: (shell)
    contains: "SyntaxError: unexpected character after line continuation character"
    advice: >-
      A backslash reached Python outside a string. If the code was given with -c, pass it unescaped in a
      here-document instead, opened by python3 - <<'EOF'.
cases:
  - { line: python -c pass, output: "zsh:1: command not found: python", hint: python-absent-zsh }
  - { line: python -c pass, output: "bash: line 1: python: command not found", hint: python-absent-bash }
  - {
      line: python3 -m pip install --no-index zz,
      output: "error: externally-managed-environment",
      hint: python-managed,
    }
  - line: python3 -c 'print(\"a\")'
    output: "SyntaxError: unexpected character after line continuation character"
    hint: python-backslash
