format: 1
summary: The own tools of Claude Code, Codex, Gemini CLI, Copilot CLI, OpenCode and pi
form: json
rules:
  # A hook gives these four, since the tool runs and then fails.
  - id: claude-grep-regex
    type: hint
    tool: claude-code
    command: Grep
    contains: "error: unclosed group"
    also:
      - "error: unopened group"
      - "error: unclosed character class"
      - "error: unclosed counted repetition"
      - "error: repetition quantifier expects"
      - "error: repetition operator missing"
      - "error: unrecognized escape sequence"
    advice: >-
      The pattern is ripgrep's. Put a backslash before ( ) [ { * and + where they are plain characters, as in
      interface\{\}. File patterns go in glob.
  - id: claude-grep-type
    type: hint
    tool: claude-code
    command: Grep
    contains: "unrecognized file type: "
    advice: >-
      Types are not extensions: ts covers .tsx, js covers .jsx, and .rs is rust. For one extension, use glob:
      "*.EXT".
  - id: claude-read-folder
    type: hint
    tool: claude-code
    command: Read
    contains: EISDIR
    advice: Read takes a file. List a folder with ls.
  - id: claude-glob-file
    type: hint
    tool: claude-code
    command: Glob
    contains: Path is not a directory
    advice: path is the folder to search, and the file's name goes in pattern.
  # The rest are refused before any hook runs, or by a harness with none. Only the AGENTS.md export carries them.
  - id: claude-read-input
    type: hint
    tool: claude-code
    command: Read
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: >-
      Read takes an absolute file_path. For part of a file, give the first line as offset and the count of
      lines as limit, each one number.
  - id: claude-edit-input
    type: hint
    tool: claude-code
    command: Edit
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: >-
      Edit takes file_path, old_string and new_string, and perhaps replace_all. Make one call for each change.
  - id: claude-write-input
    type: hint
    tool: claude-code
    command: Write
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: >-
      Write takes file_path and content, which is text even for JSON. If both are missing the call was
      probably cut off: write a shorter file, and add to it with Edit.
  - id: claude-grep-input
    type: hint
    tool: claude-code
    command: Grep
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: >-
      Grep takes pattern and one path, glob or type to choose files, -A, -B or -C for context, and head_limit.
      Lines show only with output_mode: "content".
  - id: claude-glob-input
    type: hint
    tool: claude-code
    command: Glob
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: Glob takes only pattern, such as **/*.ts, and the folder as path.
  - id: claude-bash-input
    type: hint
    tool: claude-code
    command: Bash
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: >-
      Bash takes command, timeout in milliseconds and run_in_background. Set a folder or a variable inside the
      command.
  - id: claude-todo-write-input
    type: hint
    tool: claude-code
    command: TodoWrite
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: >-
      todos is a list of objects. Each has content, activeForm and a status of pending, in_progress or
      completed.
  - id: claude-task-update-input
    type: hint
    tool: claude-code
    command: TaskUpdate
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: TaskUpdate takes taskId as text, and a status of pending, in_progress, completed or deleted.
  - id: claude-agent-input
    type: hint
    tool: claude-code
    command: Agent
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: Agent needs both a short description and the full prompt. The kind of agent is subagent_type.
  - id: claude-web-fetch-input
    type: hint
    tool: claude-code
    command: WebFetch
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: WebFetch needs a whole url, and a prompt that says what to take from the page.
  - id: claude-notebook-edit-input
    type: hint
    tool: claude-code
    command: NotebookEdit
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: NotebookEdit takes notebook_path and new_source, with the cell as cell_id.
  - id: claude-ask-user-question-input
    type: hint
    tool: claude-code
    command: AskUserQuestion
    contains: An unexpected parameter
    also: [The required parameter, type is expected as]
    advice: >-
      questions is a list of one to four objects, not text. Each has question, a short header, multiSelect,
      and two to four options with label and description.
  - id: claude-multi-edit
    type: hint
    tool: claude-code
    command: MultiEdit
    contains: No such tool available
    advice: MultiEdit is gone. Make one Edit call for each change.
  - id: claude-list
    type: hint
    tool: claude-code
    command: LS
    contains: No such tool available
    advice: LS is gone. List a folder with ls.
  - id: claude-tool-names
    type: hint
    tool: claude-code
    contains: "No such tool available: read"
    also:
      - "No such tool available: write"
      - "No such tool available: edit"
      - "No such tool available: view"
      - "No such tool available: str_replace"
      - "No such tool available: apply_patch"
      - "No such tool available: bash"
      - "No such tool available: shell"
      - "No such tool available: run_"
      - "No such tool available: grep"
    advice: >-
      The tools are Read, Write, Edit and Bash, with capitals, and in some sessions Grep and Glob. Those of
      other agents do not exist here.
  - id: claude-skill
    type: hint
    tool: claude-code
    command: Skill
    contains: "Unknown skill: "
    advice: >-
      Skill runs only the skills that this session lists. For anything else, such as a commit, do the work
      with the other tools.
  - id: codex-exec-input
    type: hint
    tool: codex
    command: exec_command
    contains: failed to parse function arguments
    advice: >-
      exec_command takes the line as one text in cmd, the folder as workdir, and yield_time_ms as a whole
      number. Give each key once.
  - id: codex-shell-input
    type: hint
    tool: codex
    command: shell
    contains: failed to parse function arguments
    advice: shell takes command as a list of words, as in ["bash", "-lc", "LINE"].
  - id: codex-stdin-input
    type: hint
    tool: codex
    command: write_stdin
    contains: failed to parse function arguments
    advice: write_stdin takes session_id as a number, and the text as chars.
  - id: codex-plan-input
    type: hint
    tool: codex
    command: update_plan
    contains: failed to parse function arguments
    advice: plan is a list of objects, each with step and a status of pending, in_progress or completed.
  - id: codex-patch
    type: hint
    tool: codex
    command: apply_patch
    contains: is not a valid hunk header
    also:
      [line of the patch must be, Unexpected line found in update hunk, Expected update hunk to start with]
    advice: >-
      A patch is no unified diff. Between *** Begin Patch and *** End Patch, open each file with *** Update
      File: PATH or *** Add File: PATH, and start every line of text, blank ones too, with +, - or a space.
  - id: gemini-read-input
    type: hint
    tool: gemini-cli
    command: read_file
    contains: must have required property
    also: [params/]
    advice: read_file takes file_path, with start_line and end_line for a part.
  - id: gemini-replace-input
    type: hint
    tool: gemini-cli
    command: replace
    contains: must have required property
    also: [params/]
    advice: replace needs file_path, old_string, new_string, and an instruction that says why.
  - id: gemini-write-input
    type: hint
    tool: gemini-cli
    command: write_file
    contains: must have required property
    also: [params/]
    advice: write_file takes file_path and content.
  - id: gemini-list-input
    type: hint
    tool: gemini-cli
    command: list_directory
    contains: must have required property
    also: [params/]
    advice: list_directory takes dir_path.
  - id: gemini-shell-input
    type: hint
    tool: gemini-cli
    command: run_shell_command
    contains: must have required property
    also: [params/]
    advice: run_shell_command takes the line as command, and the folder as dir_path.
  - id: gemini-grep-regex
    type: hint
    tool: gemini-cli
    command: grep_search
    contains: Invalid regular expression
    advice: >-
      Put a backslash before ( [ and * where they are plain characters. File patterns go in include_pattern.
  - id: gemini-tool-names
    type: hint
    tool: gemini-cli
    contains: not found in registry
    also: ['" not found. Did you mean']
    advice: >-
      The tools are run_shell_command, read_file, write_file, replace, glob, grep_search and list_directory. A
      mode or setting may withhold those that change things.
  - id: copilot-grep-regex
    type: hint
    tool: copilot-cli
    command: grep
    contains: regex parse error
    advice: >-
      The pattern is ripgrep's. Put a backslash before ( ) [ { * and + where they are plain characters.
  - id: opencode-input
    type: hint
    tool: opencode
    contains: tool was called with invalid arguments
    advice: >-
      Keys are in camel case: read takes filePath, write filePath and content, and edit filePath, oldString
      and newString. bash takes command.
  - id: pi-input
    type: hint
    tool: pi
    contains: Validation failed for tool
    advice: >-
      read, write and edit name the file as path. edit takes edits, a list of objects with oldText and newText.
      bash takes command.
cases:
  - tool: claude-code/Grep
    input: { pattern: a( }
    output: "error: unclosed group"
    hint: claude-grep-regex
  - tool: claude-code/Grep
    input: { pattern: a, type: tsx }
    output: "rg: unrecognized file type: tsx"
    hint: claude-grep-type
  - tool: claude-code/Read
    input: { file_path: /app/src }
    output: "EISDIR: illegal operation on a directory, read '/app/src'"
    hint: claude-read-folder
  - tool: claude-code/Glob
    input: { pattern: "*", path: /app/a.txt }
    output: "Path is not a directory: /app/a.txt"
    hint: claude-glob-file
  - tool: claude-code/Read
    input: { path: /app/a.txt }
    output: The required parameter `file_path` is missing
    hint: claude-read-input
  - tool: claude-code/Edit
    input: { file_path: /app/a.txt, edits: [] }
    output: The required parameter `old_string` is missing
    hint: claude-edit-input
  - tool: claude-code/Write
    input: { file_path: /app/c.json, content: { a: 1 } }
    output: The parameter `content` type is expected as `string` but provided as `object`
    hint: claude-write-input
  - tool: claude-code/Grep
    input: { query: a }
    output: The required parameter `pattern` is missing
    hint: claude-grep-input
  - tool: claude-code/Glob
    input: { glob: "*.ts" }
    output: The required parameter `pattern` is missing
    hint: claude-glob-input
  - tool: claude-code/Bash
    input: { cmd: ls }
    output: The required parameter `command` is missing
    hint: claude-bash-input
  - tool: claude-code/TodoWrite
    input: { todos: [{ content: a, status: pending }] }
    output: The required parameter `todos[0].activeForm` is missing
    hint: claude-todo-write-input
  - tool: claude-code/TaskUpdate
    input: { id: 1, status: done }
    output: The required parameter `taskId` is missing
    hint: claude-task-update-input
  - tool: claude-code/Agent
    input: { prompt: b }
    output: The required parameter `description` is missing
    hint: claude-agent-input
  - tool: claude-code/WebFetch
    input: { url: x }
    output: The required parameter `prompt` is missing
    hint: claude-web-fetch-input
  - tool: claude-code/NotebookEdit
    input: { file_path: /app/n.ipynb, new_source: a }
    output: The required parameter `notebook_path` is missing
    hint: claude-notebook-edit-input
  - tool: claude-code/AskUserQuestion
    input: { questions: Which? }
    output: The parameter `questions` type is expected as `array` but provided as `string`
    hint: claude-ask-user-question-input
  - tool: claude-code/MultiEdit
    input: {}
    output: "Error: No such tool available: MultiEdit"
    hint: claude-multi-edit
  - { tool: claude-code/LS, input: {}, output: "Error: No such tool available: LS", hint: claude-list }
  - tool: claude-code/read_file
    input: {}
    output: "Error: No such tool available: read_file"
    hint: claude-tool-names
  - tool: claude-code/Skill
    input: { skill: commit }
    output: "Unknown skill: commit"
    hint: claude-skill
  - tool: codex/exec_command
    input: { command: ls }
    output: "failed to parse function arguments: missing field `cmd`"
    hint: codex-exec-input
  - tool: codex/shell
    input: { command: ls }
    output: 'failed to parse function arguments: Error("invalid type: string \"ls\", expected a sequence"'
    hint: codex-shell-input
  - tool: codex/write_stdin
    input: { session_id: "7" }
    output: 'failed to parse function arguments: invalid type: string "7", expected i32'
    hint: codex-stdin-input
  - tool: codex/update_plan
    input: { steps: [] }
    output: "failed to parse function arguments: unknown field `steps`, expected `explanation` or `plan`"
    hint: codex-plan-input
  - tool: codex/apply_patch
    input: { input: --- a/notes }
    output: "invalid patch: The first line of the patch must be '*** Begin Patch'"
    hint: codex-patch
  - tool: gemini-cli/read_file
    input: { path: notes }
    output: params must have required property 'file_path'
    hint: gemini-read-input
  - tool: gemini-cli/replace
    input: { file_path: notes }
    output: params must have required property 'instruction'
    hint: gemini-replace-input
  - tool: gemini-cli/write_file
    input: { path: notes }
    output: params must have required property 'file_path'
    hint: gemini-write-input
  - tool: gemini-cli/list_directory
    input: { path: src }
    output: params must have required property 'dir_path'
    hint: gemini-list-input
  - tool: gemini-cli/run_shell_command
    input: { cmd: ls }
    output: params must have required property 'command'
    hint: gemini-shell-input
  - tool: gemini-cli/grep_search
    input: { pattern: a( }
    output: "Invalid regular expression pattern provided: a(."
    hint: gemini-grep-regex
  - tool: gemini-cli/bash
    input: {}
    output: 'Tool "bash" not found. Did you mean one of: "glob", "replace", "web_fetch"?'
    hint: gemini-tool-names
  - tool: copilot-cli/grep
    input: { pattern: a( }
    output: "rg: regex parse error:"
    hint: copilot-grep-regex
  - tool: opencode/read
    input: { path: notes }
    output: The read tool was called with invalid arguments
    hint: opencode-input
  - tool: pi/read
    input: { file_path: notes }
    output: 'Validation failed for tool "read":'
    hint: pi-input
