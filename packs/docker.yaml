format: 1
summary: The two spellings of Compose, flags in the wrong place, and -t without a terminal
rules:
  - id: docker-compose-absent
    type: hint
    tool: (shell)
    contains: ": docker-compose: command not found"
    also: ["command not found: docker-compose\n"]
    advice: Compose is now part of docker. Write docker compose, with a space.
  - id: docker-compose-plugin
    type: hint
    tool: docker
    contains: "unknown command: docker compose"
    also: ["'compose' is not a docker command"]
    advice: This docker lacks the Compose plugin. Try docker-compose, with a hyphen.
  - id: docker-compose-order
    type: hint
    tool: docker
    contains: "unknown shorthand flag: 'f' in -f"
    advice: >-
      With Compose, -f FILE goes before the command: docker compose -f FILE up. If it stood there, the plugin
      is missing: try docker-compose.
  - id: docker-compose-env
    type: hint
    tool: docker
    command: compose
    contains: "unknown flag: --env-file"
    advice: "--env-file goes before the command: docker compose --env-file FILE up."
  - id: docker-compose-cache
    type: hint
    tool: docker
    command: compose up
    contains: "unknown flag: --no-cache"
    advice: Run docker compose build --no-cache, and then up.
  - id: docker-terminal
    type: hint
    tool: docker
    contains: the input device is not a TTY
    also: [cannot attach stdin to a TTY-enabled container]
    advice: >-
      There is no terminal here. Leave out -t, keeping -i if you pipe input; for docker compose exec or run,
      add -T.
  - id: docker-json
    type: hint
    tool: docker
    contains: "unknown flag: --json"
    advice: Use --format '{{json .}}'.
  - id: docker-logs-tail
    type: hint
    tool: docker
    command: logs
    contains: "unknown flag: --lines"
    also: ["unknown flag: --last", "unknown flag: --limit"]
    advice: Use --tail N.
  - id: docker-field
    type: hint
    tool: docker
    contains: can't evaluate field
    advice: >-
      --format '{{json .}}' shows the fields that there are. For docker ps they include .Names, .Image,
      .Status and .Ports.
  - id: docker-context
    type: hint
    tool: docker
    command: build
    contains: build' requires 1 argument
    also: [build" requires exactly 1 argument]
    advice: End the line with the folder to build, usually a dot. A Dockerfile elsewhere goes after -f.
cases:
  - line: docker-compose up
    output: "bash: line 1: docker-compose: command not found"
    hint: docker-compose-absent
  - line: docker compose up
    output: "docker: unknown command: docker compose"
    hint: docker-compose-plugin
  - line: docker compose up -f a.yml
    output: "unknown shorthand flag: 'f' in -f"
    hint: docker-compose-order
  - line: docker compose up --env-file a
    output: "unknown flag: --env-file"
    hint: docker-compose-env
  - line: docker compose up --no-cache
    output: "unknown flag: --no-cache"
    hint: docker-compose-cache
  - { line: docker exec -it db psql, output: the input device is not a TTY, hint: docker-terminal }
  - { line: docker ps --json, output: "unknown flag: --json", hint: docker-json }
  - { line: docker logs --lines 5 a, output: "unknown flag: --lines", hint: docker-logs-tail }
  - line: docker ps --format '{{.Name}}'
    output:
      'failed to execute template: template: :1:2: executing "" at <.Name>: can''t evaluate field Name in
      type *formatter.ContainerContext'
    hint: docker-field
  - line: docker build -t app
    output: "docker: 'docker build' requires 1 argument"
    hint: docker-context
