format: 1
summary: Scripts that are called without run, or that the project lacks
rules:
  - { id: npm-build, type: alias, tool: npm, of: command, from: build, to: run build }
  - { id: npm-lint, type: alias, tool: npm, of: command, from: lint, to: run lint }
  - { id: npm-dev, type: alias, tool: npm, of: command, from: dev, to: run dev }
  - id: npm-missing-script
    type: hint
    tool: npm
    contains: "Missing script: "
    advice: npm run lists this package's scripts. In a monorepo, npm run --workspaces lists those of the others.
cases:
  - { line: npm build, becomes: npm run build }
  - { line: npm lint, becomes: npm run lint }
  - { line: npm dev, becomes: npm run dev }
  - { line: npm run zz, output: 'npm error Missing script: "zz"', hint: npm-missing-script }
  - { line: npm run build }
