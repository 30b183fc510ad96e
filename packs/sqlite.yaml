format: 1
summary: The SQL of MySQL and Postgres, given to SQLite
rules:
  - id: sqlite-schema
    type: hint
    tool: sqlite3
    contains: 'near "show": syntax error'
    also:
      - 'near "SHOW": syntax error'
      - 'near "describe": syntax error'
      - 'near "DESCRIBE": syntax error'
      - "no such table: information_schema."
    advice: In SQLite, .tables lists the tables, and .schema NAME or PRAGMA table_info(NAME) shows one.
  - id: sqlite-ilike
    type: hint
    tool: sqlite3
    contains: 'near "ilike": syntax error'
    also: ['near "ILIKE": syntax error']
    advice: SQLite has no ILIKE. Its LIKE ignores the case of ASCII letters already.
  - id: sqlite-now
    type: hint
    tool: sqlite3
    contains: "no such function: now"
    also: ["no such function: NOW"]
    advice: In SQLite, write datetime('now'), or datetime('now', '-7 days') for an interval.
cases:
  - line: sqlite3 a.db 'show tables'
    output: 'Error: in prepare, near "show": syntax error'
    hint: sqlite-schema
  - line: sqlite3 a.db "select * from t where a ilike 'x'"
    output: 'Error: in prepare, near "ilike": syntax error'
    hint: sqlite-ilike
  - line: sqlite3 a.db 'select now()'
    output: "Error: in prepare, no such function: now"
    hint: sqlite-now
