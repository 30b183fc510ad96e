format: 1
summary: POSIX programs and syntax in PowerShell
rules:
  - id: powershell-grep
    type: hint
    tool: (shell)
    contains: The term 'grep' is not recognized
    also:
      - The term 'rg' is not recognized
      - "ObjectNotFound: (grep:String)"
      - "ObjectNotFound: (rg:String)"
    advice: >-
      This is PowerShell. Use Select-String -Pattern PATTERN -Path FILE, or pipe to it from Get-ChildItem
      -Recurse -File.
  - id: powershell-head
    type: hint
    tool: (shell)
    contains: The term 'head' is not recognized
    also: ["ObjectNotFound: (head:String)"]
    advice: This is PowerShell. Pipe to Select-Object -First N, or use Get-Content FILE -TotalCount N.
  - id: powershell-tail
    type: hint
    tool: (shell)
    contains: The term 'tail' is not recognized
    also: ["ObjectNotFound: (tail:String)"]
    advice: This is PowerShell. Pipe to Select-Object -Last N, or use Get-Content FILE -Tail N.
  - id: powershell-sed
    type: hint
    tool: (shell)
    contains: The term 'sed' is not recognized
    also: ["ObjectNotFound: (sed:String)"]
    advice: >-
      This is PowerShell. Use (Get-Content FILE) -replace 'A', 'B' to substitute, and (Get-Content
      FILE)[9..19] for lines 10 to 20.
  - id: powershell-awk
    type: hint
    tool: (shell)
    contains: The term 'awk' is not recognized
    also:
      - The term 'cut' is not recognized
      - "ObjectNotFound: (awk:String)"
      - "ObjectNotFound: (cut:String)"
    advice: This is PowerShell. Pipe to ForEach-Object { ($_ -split '\s+')[0] } for the first field.
  - id: powershell-wc
    type: hint
    tool: (shell)
    contains: The term 'wc' is not recognized
    also: ["ObjectNotFound: (wc:String)"]
    advice: This is PowerShell. Use (Get-Content FILE).Count for lines, or pipe to Measure-Object.
  - id: powershell-which
    type: hint
    tool: (shell)
    contains: The term 'which' is not recognized
    also: ["ObjectNotFound: (which:String)"]
    advice: This is PowerShell. Use Get-Command NAME, or where.exe NAME.
  - id: powershell-touch
    type: hint
    tool: (shell)
    contains: The term 'touch' is not recognized
    also: ["ObjectNotFound: (touch:String)"]
    advice: This is PowerShell. Use New-Item FILE, without -Force, which would empty a file that exists.
  - id: powershell-xargs
    type: hint
    tool: (shell)
    contains: The term 'xargs' is not recognized
    also: ["ObjectNotFound: (xargs:String)"]
    advice: This is PowerShell. Pipe to ForEach-Object { COMMAND $_ }.
  - id: powershell-uniq
    type: hint
    tool: (shell)
    contains: The term 'uniq' is not recognized
    also: ["ObjectNotFound: (uniq:String)"]
    advice: This is PowerShell. Pipe to Sort-Object -Unique, or to Group-Object for counts.
  - id: powershell-export
    type: hint
    tool: (shell)
    contains: The term 'export' is not recognized
    also: ["ObjectNotFound: (export:String)"]
    advice: This is PowerShell. Write $env:NAME = 'VALUE'.
  - id: powershell-source
    type: hint
    tool: (shell)
    contains: The term 'source' is not recognized
    also: ["ObjectNotFound: (source:String)"]
    advice: This is PowerShell. Run a script with a dot before it, as in . .venv\Scripts\Activate.ps1.
  - id: powershell-true
    type: hint
    tool: (shell)
    contains: The term 'true' is not recognized
    also: ["ObjectNotFound: (true:String)"]
    advice: This is PowerShell. For || true, put ; before the next command.
  - id: powershell-wmic
    type: hint
    tool: (shell)
    contains: The term 'wmic' is not recognized
    also: ["ObjectNotFound: (wmic:String)"]
    advice: This is PowerShell. Use Get-CimInstance, as in Get-CimInstance Win32_OperatingSystem.
  - id: powershell-python3
    type: hint
    tool: (shell)
    contains: The term 'python3' is not recognized
    also: ["ObjectNotFound: (python3:String)"]
    advice: This is PowerShell. On Windows the program is python, or py -3.
  - id: powershell-and
    type: hint
    tool: (shell)
    contains: The token '&&' is not a valid statement separator
    also: [The token '||' is not a valid statement separator, InvalidEndOfLine]
    advice: Windows PowerShell has neither && nor ||. Write FIRST; if ($?) { SECOND }, or if (-not $?).
  - id: powershell-redirect
    type: hint
    tool: (shell)
    contains: Missing file specification after redirection operator
    also: [The '<' operator is reserved for future use, MissingFileSpecification, RedirectionNotSupported]
    advice: >-
      PowerShell has no < or here-document. Pipe Get-Content FILE into the program, or a here-string: @' and
      '@, each on a line of its own.
  - id: powershell-null
    type: hint
    tool: (shell)
    contains: \dev\null'
    advice: PowerShell has no /dev/null. Write 2>$null.
  - id: powershell-ls
    type: hint
    tool: (shell)
    contains: A parameter cannot be found that matches parameter name 'la'
    also:
      - A parameter cannot be found that matches parameter name 'al'
      - A parameter cannot be found that matches parameter name 'lh'
      - A parameter cannot be found that matches parameter name 'lah'
    advice: ls is Get-ChildItem here. Use -Force for hidden files and -Recurse for folders beneath.
  - id: powershell-rm
    type: hint
    tool: (shell)
    contains: A parameter cannot be found that matches parameter name 'rf'
    also: [A parameter cannot be found that matches parameter name 'fr']
    advice: rm and cp are Remove-Item and Copy-Item here. Write -Recurse -Force.
  - id: powershell-search-recurse
    type: hint
    tool: Select-String
    contains: A parameter cannot be found that matches parameter name 'Recurse'
    advice: Select-String reads only files. Pipe to it from Get-ChildItem -Recurse -File.
  - id: powershell-regex
    type: hint
    tool: (shell)
    contains: "is not a valid regular expression: "
    advice: >-
      Add -SimpleMatch to search for plain text. In a pattern, write \( for a parenthesis and \\ for a
      backslash.
  - id: powershell-curl
    type: hint
    tool: (shell)
    contains: "Invoke-WebRequest : A parameter cannot be found"
    also: ["Invoke-WebRequest : Cannot bind parameter", "Invoke-WebRequest : Missing an argument"]
    advice: >-
      In Windows PowerShell, curl and wget mean Invoke-WebRequest. Write curl.exe for the real program.
  - id: powershell-sc
    type: hint
    tool: sc
    contains: A positional parameter cannot be found
    advice: In Windows PowerShell, sc means Set-Content. Write sc.exe to control services.
  - id: powershell-cmd
    type: hint
    tool: (shell)
    contains: "Set-Location: A positional parameter"
    also:
      - "Set-Location : A positional parameter"
      - "Get-ChildItem: A positional parameter"
      - "Get-ChildItem : A positional parameter"
    advice: >-
      Switches of cmd, such as /d and /s, do not exist here. Quote a path that holds spaces, and join several
      paths with commas.
  - id: powershell-quote
    type: hint
    tool: (shell)
    contains: The string is missing the terminator
    also: [TerminatorExpectedAtEndOfString]
    advice: >-
      A backslash escapes nothing in PowerShell. Double a quote inside a string of its own kind, or use a
      here-string: @' and '@, each on a line of its own.
  - id: powershell-colon
    type: hint
    tool: (shell)
    contains: Variable reference is not valid. ':'
    advice: "Write ${name}: where a colon follows a variable, or use single quotes if the $ is plain text."
  - id: powershell-braces
    type: hint
    tool: (shell)
    contains: Missing '=' operator after key in hash literal
    also: ["specified: 'stash@' "]
    advice: >-
      PowerShell reads @{ } and { } as its own syntax. Put the word in single quotes: 'stash@{0}', '@{u}'.
  - id: powershell-blocks
    type: hint
    tool: (shell)
    contains: Missing '(' after 'if'
    also:
      [
        Missing opening '(' after keyword 'for',
        MissingOpenParenthesisInIfStatement,
        MissingOpenParenthesisAfterKeyword,
      ]
    advice: This is PowerShell. Write if (Test-Path FILE) { … } and foreach ($item in LIST) { … }.
  - id: powershell-empty-pipe
    type: hint
    tool: (shell)
    contains: An empty pipe element is not allowed
    advice: A foreach or if statement cannot be piped. Wrap it as & { … } | NEXT.
  - id: powershell-reserved
    type: hint
    tool: (shell)
    contains: Cannot overwrite variable PID
    also: [Cannot overwrite variable Host, Cannot overwrite variable HOME]
    advice: PowerShell reserves $PID, $Host and $HOME, in any letter case. Give your variable another name.
cases:
  - line: git log | head
    output: "    + CategoryInfo          : ObjectNotFound: (head:String) [], CommandNotFoundException"
    hint: powershell-head
  - { line: pwd && ls, output: "    + FullyQualifiedErrorId : InvalidEndOfLine", hint: powershell-and }
  - line: grep notes
    output: "| The term 'grep' is not recognized as a name of a cmdlet"
    hint: powershell-grep
  - line: head notes
    output: "| The term 'head' is not recognized as a name of a cmdlet"
    hint: powershell-head
  - line: tail notes
    output: "| The term 'tail' is not recognized as a name of a cmdlet"
    hint: powershell-tail
  - line: sed notes
    output: "| The term 'sed' is not recognized as a name of a cmdlet"
    hint: powershell-sed
  - line: awk notes
    output: "| The term 'awk' is not recognized as a name of a cmdlet"
    hint: powershell-awk
  - line: wc notes
    output: "| The term 'wc' is not recognized as a name of a cmdlet"
    hint: powershell-wc
  - line: which notes
    output: "| The term 'which' is not recognized as a name of a cmdlet"
    hint: powershell-which
  - line: touch notes
    output: "| The term 'touch' is not recognized as a name of a cmdlet"
    hint: powershell-touch
  - line: xargs notes
    output: "| The term 'xargs' is not recognized as a name of a cmdlet"
    hint: powershell-xargs
  - line: uniq notes
    output: "| The term 'uniq' is not recognized as a name of a cmdlet"
    hint: powershell-uniq
  - line: export notes
    output: "| The term 'export' is not recognized as a name of a cmdlet"
    hint: powershell-export
  - line: source notes
    output: "| The term 'source' is not recognized as a name of a cmdlet"
    hint: powershell-source
  - line: true notes
    output: "| The term 'true' is not recognized as a name of a cmdlet"
    hint: powershell-true
  - line: wmic notes
    output: "| The term 'wmic' is not recognized as a name of a cmdlet"
    hint: powershell-wmic
  - line: python3 notes
    output: "python3 : The term 'python3' is not recognized as the name of a cmdlet"
    hint: powershell-python3
  - line: pwd && ls
    output: The token '&&' is not a valid statement separator in this version.
    hint: powershell-and
  - line: "python3 - <<'EOF'\nprint(1)\nEOF"
    output: "| Missing file specification after redirection operator."
    hint: powershell-redirect
  - line: git status 2>/dev/null
    output: "Out-File: Could not find a part of the path 'C:\\dev\\null'."
    hint: powershell-null
  - line: ls -la
    output: "| A parameter cannot be found that matches parameter name 'la'."
    hint: powershell-ls
  - line: rm -rf src
    output: "| A parameter cannot be found that matches parameter name 'rf'."
    hint: powershell-rm
  - line: Select-String -Pattern a -Path . -Recurse
    output: "| A parameter cannot be found that matches parameter name 'Recurse'."
    hint: powershell-search-recurse
  - line: Select-String -Pattern 'a(' notes
    output: "| The string a( is not a valid regular expression: Invalid pattern 'a(' at offset 2. Not enough )'s."
    hint: powershell-regex
  - line: curl -X POST localhost
    output: "Invoke-WebRequest : A parameter cannot be found that matches parameter name 'X'."
    hint: powershell-curl
  - line: sc config spooler start= auto
    output: "| A positional parameter cannot be found that accepts argument 'start='."
    hint: powershell-sc
  - line: cd /d C:\app
    output: "Set-Location: A positional parameter cannot be found that accepts argument 'C:\\app'."
    hint: powershell-cmd
  - line: echo "a \" b"
    output: 'The string is missing the terminator: ".'
    hint: powershell-quote
  - line: 'echo "$name: a"'
    output: "| Variable reference is not valid. ':' was not followed by a valid"
    hint: powershell-colon
  - line: git rev-parse @{u}
    output: "| Missing '=' operator after key in hash literal."
    hint: powershell-braces
  - line: if [ -f a ]; then echo a; fi
    output: "| Missing '(' after 'if' in if statement."
    hint: powershell-blocks
  - line: foreach ($a in 1) { $a } | Sort-Object
    output: "| An empty pipe element is not allowed."
    hint: powershell-empty-pipe
  - line: $pid = 1
    output: "| Cannot overwrite variable PID because it is read-only or constant."
    hint: powershell-reserved
