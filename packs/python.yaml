format: 1
summary: "Python, pip, uv, pytest and Ruff: names, environments, plugins and inline code"
rules:
  # No alias: in a virtual environment, or on Windows, python is the right name.
  - id: python-absent
    type: hint
    tool: (shell)
    contains: ": python: command not found"
    also: ["command not found: python\n", ": python: not found"]
    advice: There is no python on the PATH. Use python3, or the one in the project's virtual environment.
  - id: python-no-pip
    type: hint
    tool: (shell)
    contains: ": pip: command not found"
    also: ["command not found: pip\n", ": pip3: command not found", "command not found: pip3\n"]
    advice: Use python3 -m pip, or uv pip in an environment that uv made.
  - id: python-no-tool
    type: hint
    tool: (shell)
    contains: ": pytest: command not found"
    also:
      - "command not found: pytest\n"
      - ": ruff: command not found"
      - "command not found: ruff\n"
      - ": mypy: command not found"
      - "command not found: mypy\n"
      - ": black: command not found"
      - "command not found: black\n"
      - ": flake8: command not found"
      - "command not found: flake8\n"
      - ": pre-commit: command not found"
      - "command not found: pre-commit\n"
    advice: >-
      The project's environment is probably not active. Run it from .venv/bin, or with uv run or poetry run.
  - id: python-no-uv
    type: hint
    tool: (shell)
    contains: ": uv: command not found"
    also: ["command not found: uv\n", ": poetry: command not found", "command not found: poetry\n"]
    advice: >-
      It installs into ~/.local/bin, which this shell's PATH may lack. If the project has a .venv, run
      programs from .venv/bin.
  - id: python-managed
    type: hint
    tool: (shell)
    contains: "error: externally-managed-environment"
    advice: Install into a virtual environment, with python3 -m venv .venv and then .venv/bin/pip install.
  - id: python-backslash
    type: hint
    tool: (shell)
    contains: "SyntaxError: unexpected character after line continuation character"
    also: [f-string expression part cannot include a backslash]
    advice: >-
      A backslash reached Python outside a string. If the code was given with -c, pass it unescaped in a
      here-document instead, opened by python3 - <<'EOF'.
  - id: python-pip-upgrade
    type: hint
    tool: (shell)
    contains: 'ERROR: unknown command "upgrade"'
    also:
      - 'ERROR: unknown command "update"'
      - 'ERROR: unknown command "remove"'
      - 'ERROR: unknown command "add"'
    advice: pip has install, install --upgrade and uninstall -y.
  - id: python-pip-flags
    type: hint
    tool: (shell)
    contains: "no such option: -y"
    also: ["no such option: --break-system-packages"]
    advice: >-
      Leave it out: pip install asks nothing, and a pip before 23 does not guard the system's packages.
  - id: python-uv-install
    type: hint
    tool: uv
    contains: unrecognized subcommand 'install'
    advice: uv sync installs the project, uv add NAME adds a dependency, and uv tool install NAME a program.
  - id: python-uv-dev
    type: hint
    tool: uv
    command: pip
    contains: unexpected argument '--dev'
    advice: Use uv add --dev NAME to record it in the project, or uv sync to install the dev group.
  - id: python-uv-spawn
    type: hint
    tool: (shell)
    contains: "error: Failed to spawn: `"
    advice: >-
      The program is not in the project's environment. Try uv run --all-extras, or uv run --with PACKAGE for
      one run.
  - id: python-pytest-timeout
    type: hint
    tool: (shell)
    contains: "pytest: error: unrecognized arguments: --timeout"
    also: [".py: error: unrecognized arguments: --timeout"]
    advice: >-
      pytest takes --timeout only with the pytest-timeout plugin. Leave it out, and use your tool's own time
      limit.
  - id: python-pytest-cov
    type: hint
    tool: (shell)
    contains: "error: unrecognized arguments: --cov"
    also: ["error: unrecognized arguments: --no-cov"]
    advice: >-
      pytest takes this only with the pytest-cov plugin. Install that; or if it comes from addopts in the
      settings, add -o addopts=''.
  - id: python-pytest-parallel
    type: hint
    tool: pytest
    contains: "error: unrecognized arguments: -n\n"
    also: ["error: unrecognized arguments: -n "]
    advice: pytest takes -n only with the pytest-xdist plugin. Leave it out to run in one process.
  - id: python-pytest-asyncio
    type: hint
    tool: pytest
    contains: "error: unrecognized arguments: --asyncio-mode"
    advice: That flag needs the pytest-asyncio plugin, which this environment lacks.
  - id: python-pytest-select
    type: hint
    tool: pytest
    contains: Wrong expression passed to '-k'
    also: ["error: unrecognized arguments: --grep", "error: unrecognized arguments: --filter"]
    advice: >-
      Select tests with -k and parts of names joined by and, or and not, as in -k 'login or logout', or with
      FILE::NAME.
  - id: python-ruff-command
    type: hint
    tool: ruff
    contains: unrecognized subcommand '
    also: [unexpected argument '--fix', unexpected argument '--check']
    advice: >-
      Lint with ruff check PATH, adding --fix to mend. Format with ruff format PATH, adding --check to only
      report.
  - id: python-ruff-format
    type: hint
    tool: ruff
    command: check
    contains: unexpected argument '--format'
    also: [unexpected argument '--show-source']
    advice: Use --output-format, with concise, full or json.
cases:
  - { line: python -c pass, output: "bash: line 1: python: command not found", hint: python-absent }
  - { line: python3 -c pass, output: "zsh:1: command not found: python3" }
  - { line: pip install a, output: "bash: line 1: pip: command not found", hint: python-no-pip }
  - { line: pytest ., output: "bash: line 1: pytest: command not found", hint: python-no-tool }
  - { line: uv sync, output: "bash: line 1: uv: command not found", hint: python-no-uv }
  - line: python3 -m pip install --no-index zz
    output: "error: externally-managed-environment"
    hint: python-managed
  - line: python3 -c 'print(\"a\")'
    output: "SyntaxError: unexpected character after line continuation character"
    hint: python-backslash
  - line: python3 -m pip upgrade a
    output: 'ERROR: unknown command "upgrade"'
    hint: python-pip-upgrade
  - { line: python3 -m pip install -y a, output: "no such option: -y", hint: python-pip-flags }
  - { line: uv install, output: "error: unrecognized subcommand 'install'", hint: python-uv-install }
  - line: uv pip install --dev a
    output: "error: unexpected argument '--dev' found"
    hint: python-uv-dev
  - { line: uv run zz, output: "error: Failed to spawn: `zz`", hint: python-uv-spawn }
  - line: pytest --timeout=5
    output: "pytest: error: unrecognized arguments: --timeout=5"
    hint: python-pytest-timeout
  - line: pytest --cov=a
    output: "pytest: error: unrecognized arguments: --cov=a"
    hint: python-pytest-cov
  - line: pytest -n auto
    output: "pytest: error: unrecognized arguments: -n"
    hint: python-pytest-parallel
  - line: pytest --asyncio-mode=auto
    output: "pytest: error: unrecognized arguments: --asyncio-mode=auto"
    hint: python-pytest-asyncio
  - line: pytest -k 'a|b'
    output: 'ERROR: Wrong expression passed to ''-k'': a|b: at column 2: unexpected character "|"'
    hint: python-pytest-select
  - line: python3 -m pytest -n 4
    output: "pytest: error: unrecognized arguments: -n"
    hint: python-pytest-parallel
  - line: uv run pytest -n 4
    output: "pytest: error: unrecognized arguments: -n"
    hint: python-pytest-parallel
  - line: poetry run pytest -n 4
    output: "pytest: error: unrecognized arguments: -n"
    hint: python-pytest-parallel
  - line: .venv/bin/pytest -n 4
    output: "pytest: error: unrecognized arguments: -n"
    hint: python-pytest-parallel
  - { line: ruff ., output: "error: unrecognized subcommand '.'", hint: python-ruff-command }
  - line: ruff check --format json .
    output: "error: unexpected argument '--format' found"
    hint: python-ruff-format
