format: 1
summary: npm, pnpm, Yarn and Bun, and the test runners, linters and compiler that they start
rules:
  - { id: npm-build, type: alias, tool: npm, of: command, from: build, to: run build }
  - { id: npm-lint, type: alias, tool: npm, of: command, from: lint, to: run lint }
  - { id: npm-dev, type: alias, tool: npm, of: command, from: dev, to: run dev }
  - id: npm-typecheck
    type: alias
    tool: npm
    of: command
    from: typecheck
    to: run typecheck
  - { id: npm-format, type: alias, tool: npm, of: command, from: format, to: run format }
  - id: npm-missing-script
    type: hint
    tool: npm
    contains: "Missing script: "
    advice: >-
      npm run lists this package's scripts. In a monorepo, npm run --workspaces lists those of the others.
  - id: npm-script-flags
    type: hint
    tool: npm
    contains: npm warn Unknown cli config
    advice: npm kept that flag for itself. A script's flags go after --, as in npm test -- --coverage.
  - id: npm-pnpm-script
    type: hint
    tool: pnpm
    contains: ERR_PNPM_NO_SCRIPT
    also: [' Command "', ERR_PNPM_RECURSIVE_RUN_NO_SCRIPT]
    advice: >-
      If the script is missing, pnpm run lists this package's. One of another package is run with pnpm
      --filter NAME run SCRIPT, and one of the root with pnpm -w run SCRIPT.
  - id: npm-pnpm-ci
    type: hint
    tool: pnpm
    contains: ERR_PNPM_CI_NOT_IMPLEMENTED
    advice: Use pnpm install --frozen-lockfile.
  - id: npm-pnpm-flags
    type: hint
    tool: pnpm
    contains: "Unknown option: 'legacy-peer-deps'"
    also: ["Unknown option: 'dev'"]
    advice: pnpm adds a development dependency with -D, and needs no flag for peers that conflict.
  - id: npm-yarn-script
    type: hint
    tool: yarn
    contains: error Command "
    also: [Couldn't find a script named]
    advice: >-
      yarn run lists this package's scripts. One of another package is run with yarn workspace NAME run SCRIPT.
  - id: npm-bun-script
    type: hint
    tool: bun
    contains: "error: Script not found"
    advice: >-
      bun run lists this package's scripts. One of another package is run with bun run --filter NAME SCRIPT.
  - id: npm-no-tool
    type: hint
    tool: (shell)
    contains: ": tsc: command not found"
    also:
      - "command not found: tsc\n"
      - ": tsx: command not found"
      - "command not found: tsx\n"
      - ": ts-node: command not found"
      - "command not found: ts-node\n"
      - ": vitest: command not found"
      - "command not found: vitest\n"
      - ": jest: command not found"
      - "command not found: jest\n"
      - ": eslint: command not found"
      - "command not found: eslint\n"
      - ": prettier: command not found"
      - "command not found: prettier\n"
      - ": biome: command not found"
      - "command not found: biome\n"
      - ": playwright: command not found"
      - "command not found: playwright\n"
      - ": vite: command not found"
      - "command not found: vite\n"
      - ": next: command not found"
      - "command not found: next\n"
      - ": prisma: command not found"
      - "command not found: prisma\n"
    advice: >-
      A project's own programs are not on the PATH. Run it with npx, pnpm exec or bunx; if a script ran it,
      install the dependencies first.
  - id: npm-not-installed
    type: hint
    tool: (shell)
    contains: ": tsc: not found"
    also:
      - ": tsx: not found"
      - ": ts-node: not found"
      - ": vitest: not found"
      - ": jest: not found"
      - ": eslint: not found"
      - ": prettier: not found"
      - ": biome: not found"
      - ": playwright: not found"
      - ": vite: not found"
      - ": next: not found"
      - ": prisma: not found"
    advice: >-
      The project's dependencies are probably not installed. Install them with the package manager whose lock
      file is there.
  - id: npm-no-manager
    type: hint
    tool: (shell)
    contains: ": pnpm: command not found"
    also: ["command not found: pnpm\n", ": yarn: command not found", "command not found: yarn\n"]
    advice: >-
      Run it through Node, as corepack pnpm or corepack yarn. npm run also starts scripts, but npm install
      would ignore the project's lock file.
  - id: npm-no-node
    type: hint
    tool: (shell)
    contains: ": node: command not found"
    also:
      - "command not found: node\n"
      - ": npm: command not found"
      - "command not found: npm\n"
      - ": npx: command not found"
      - "command not found: npx\n"
      - ": bun: command not found"
      - "command not found: bun\n"
    advice: >-
      A version manager may set the PATH only in interactive shells. Look in ~/.nvm/versions/node/*/bin or
      ~/.bun/bin, or use mise exec -- COMMAND.
  - id: npm-vitest-flags
    type: hint
    tool: (shell)
    contains: "CACError: Unknown option `--runInBand`"
    also:
      - "CACError: Unknown option `--testPathPattern`"
      - "CACError: Unknown option `--testPathPatterns`"
      - "CACError: Unknown option `--watchAll`"
      - "CACError: Unknown option `--grep`"
      - "CACError: Unknown option `--verbose`"
      - "CACError: Unknown option `--forceExit`"
    advice: >-
      Vitest has other flags than Jest. Use vitest run FILE for one pass, -t NAME for one test,
      --no-file-parallelism for one file at a time, and --reporter=verbose.
  - id: npm-jest-flags
    type: hint
    tool: (shell)
    contains: Unrecognized option "run"
    also: [Unrecognized option "grep", Unrecognized option "reporter"]
    advice: >-
      This is Jest, which runs once without a flag. Give files as arguments, -t NAME for one test, and
      --verbose for each test's name.
  - id: npm-playwright-name
    type: hint
    tool: playwright
    command: test
    contains: unknown option '-t'
    also: [unknown option '--testNamePattern']
    advice: Playwright selects tests with -g NAME.
  - id: npm-eslint-flags
    type: hint
    tool: (shell)
    contains: Invalid option '--eslintrc'
    also: [Invalid option '--ignore-path', Invalid option '--env', Invalid option '--ext']
    advice: >-
      With eslint.config.js, files, ignores and globals are set there. Pass paths or quoted patterns, and
      --no-config-lookup for --no-eslintrc.
  - id: npm-tsc-files
    type: hint
    tool: (shell)
    contains: error TS5042
    also: [error TS5112]
    advice: >-
      tsc ignores tsconfig.json when it is given files. Check the whole project with tsc --noEmit -p FOLDER,
      and filter the output.
  - id: npm-biome-apply
    type: hint
    tool: biome
    contains: "`--apply`"
    also: ["`--apply-unsafe`"]
    advice: Use --write, and --write --unsafe for the unsafe fixes.
  - id: npm-node-require
    type: hint
    tool: node
    contains: require is not defined in ES module scope
    advice: Use import, or name the file .cjs. With -e, a top-level await makes the code a module.
cases:
  - { line: npm build, becomes: npm run build }
  - { line: npm lint, becomes: npm run lint }
  - { line: npm dev, becomes: npm run dev }
  - { line: npm typecheck, becomes: npm run typecheck }
  - { line: npm format, becomes: npm run format }
  - { line: npm run build }
  - { line: npm run zz, output: 'npm error Missing script: "zz"', hint: npm-missing-script }
  - line: npm run build --watch
    output: npm warn Unknown cli config "--watch". This will stop working in the next major version of npm.
    hint: npm-script-flags
  - { line: pnpm run zz, output: "ERR_PNPM_NO_SCRIPT  Missing script: zz", hint: npm-pnpm-script }
  - line: pnpm lint
    output: "ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command failed with exit code 1: eslint"
  - line: pnpm ci
    output: ERR_PNPM_CI_NOT_IMPLEMENTED  The ci command is not implemented yet
    hint: npm-pnpm-ci
  - line: pnpm install --legacy-peer-deps
    output: "ERROR  Unknown option: 'legacy-peer-deps'"
    hint: npm-pnpm-flags
  - { line: yarn zz, output: error Command "zz" not found., hint: npm-yarn-script }
  - { line: bun run zz, output: 'error: Script not found "zz"', hint: npm-bun-script }
  - { line: tsc ., output: "bash: line 1: tsc: command not found", hint: npm-no-tool }
  - { line: tsc ., output: "sh: 1: tsc: not found", hint: npm-not-installed }
  - { line: pnpm install, output: "bash: line 1: pnpm: command not found", hint: npm-no-manager }
  - { line: node a.js, output: "bash: line 1: node: command not found", hint: npm-no-node }
  - line: vitest run --runInBand
    output: "CACError: Unknown option `--runInBand`"
    hint: npm-vitest-flags
  - line: jest --run
    output: Unrecognized option "run". Did you mean "u"?
    hint: npm-jest-flags
  - { line: playwright test -t a, output: "error: unknown option '-t'", hint: npm-playwright-name }
  - line: eslint --no-eslintrc .
    output: Invalid option '--eslintrc' - perhaps you meant '--ext'?
    hint: npm-eslint-flags
  - line: tsc -p . a.ts
    output: "error TS5042: Option 'project' cannot be mixed with source files on a command line."
    hint: npm-tsc-files
  - line: biome check --apply .
    output: "Error: no such flag: `--apply`, did you mean `--only`?"
    hint: npm-biome-apply
  - line: node --input-type=module -e 'require("fs")'
    output: "ReferenceError: require is not defined in ES module scope, you can use import instead"
    hint: npm-node-require
