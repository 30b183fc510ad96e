format: 1
summary: POSIX programs and syntax in PowerShell, in English
rules:
  - id: powershell-grep
    type: hint
    tool: (shell)
    contains: The term 'grep' is not recognized
    advice: This is PowerShell. Use Select-String -Pattern PATTERN -Path FILE.
  - id: powershell-head
    type: hint
    tool: (shell)
    contains: The term 'head' is not recognized
    advice: This is PowerShell. Pipe to Select-Object -First N, or use Get-Content FILE -TotalCount N.
  - id: powershell-tail
    type: hint
    tool: (shell)
    contains: The term 'tail' is not recognized
    advice: This is PowerShell. Pipe to Select-Object -Last N, or use Get-Content FILE -Tail N.
  - id: powershell-wmic
    type: hint
    tool: (shell)
    contains: The term 'wmic' is not recognized
    advice: Use Get-CimInstance, as in Get-CimInstance Win32_OperatingSystem.
  - id: powershell-and
    type: hint
    tool: (shell)
    contains: The token '&&' is not a valid statement separator
    advice: Windows PowerShell has no &&. Write FIRST; if ($?) { SECOND }.
cases:
  - {
      line: grep a notes,
      output: "The term 'grep' is not recognized as a name of a cmdlet",
      hint: powershell-grep,
    }
  - {
      line: git log | head,
      output: "The term 'head' is not recognized as a name of a cmdlet",
      hint: powershell-head,
    }
  - {
      line: tail notes,
      output: "tail : The term 'tail' is not recognized as the name of a cmdlet",
      hint: powershell-tail,
    }
  - {
      line: wmic os,
      output: "wmic : The term 'wmic' is not recognized as the name of a cmdlet",
      hint: powershell-wmic,
    }
  - {
      line: pwd && ls,
      output: "The token '&&' is not a valid statement separator in this version.",
      hint: powershell-and,
    }
