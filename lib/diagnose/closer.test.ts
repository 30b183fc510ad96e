import { describe, expect, test } from "vitest";
import { proposeRules } from "../rules/propose.ts";
import { diagnose, json, shell, verdict } from "../testing/diagnosis.ts";
import { evidenceFrom } from "../testing/evidence.ts";

const first = (...calls) => diagnose(calls)[0].mistakes[0];
const U = "https://a.example/v1/notes";
const POST = `curl -s ${U} -d '{"text":"a","rank":"high"}'`;

describe("requests", () => {
  test.for([
    [
      '{"detail":[{"type":"missing","loc":["body","title"],"msg":"Field required"}]}',
      "missing_required title",
    ],
    [
      '{"message":["property text should not exist"],"error":"Bad Request","statusCode":400}',
      "unknown_param text",
    ],
    ['{"rank":["A valid integer is required."]}', "wrong_type rank"],
    ['{"errors":{"title":["can\'t be blank"]}}', "missing_required title"],
    [
      '{"message":"The selected rank is invalid.","errors":{"rank":["The selected rank is invalid."]}}',
      "invalid_value high rank",
    ],
    [
      '{"status":400,"errors":[{"field":"title","defaultMessage":"must not be blank"}]}',
      "missing_required title",
    ],
    [
      '{"message":"Validation Failed","errors":[{"resource":"Issue","code":"missing_field","field":"title"}]}',
      "missing_required title",
    ],
    ['{\n  "error": {\n    "message": "Received unknown parameter: text"\n  }\n}', "unknown_param text"],
    [
      '{"error":{"code":400,"message":"Invalid JSON payload received. Unknown name \\"text\\": Cannot find field."}}',
      "unknown_param text",
    ],
    ['json: unknown field "text"\n', "unknown_param text"],
    [
      "HTTP/1.1 422 Unprocessable Entity\r\nContent-Type: text/plain\r\n\r\nmissing field `title`",
      "missing_required title",
    ],
    ['{"message":"title is required"}400', "missing_required title"],
    [
      '[{"code":"invalid_type","expected":"string","received":"undefined","path":["title"],"message":"Required"}]',
      "missing_required title",
    ],
    ['{"error":{"formErrors":[],"fieldErrors":{"title":["Required"]}}}', "missing_required title"],
    ['{"errors":["Title can\'t be blank"]}', "missing_required title"],
    [
      '{"message":"\\"base\\", \\"head\\" weren\'t supplied.","status":"422"}',
      "missing_required base, missing_required head",
    ],
    [
      '{"error":"Invalid arguments: rank (Invalid url), title (Required)"}',
      "invalid_value high rank, missing_required title",
    ],
    ['{"id":1}{"error":"Unknown parameter: text"}', "unknown_param text"],
    ['{"sha":"ab12","message":"missing field title"}', ""],
    ['{"id":3,"message":"title is required"}', ""],
    ['{"data":{"message":"unknown field text"},"errors":[]}', ""],
    ['HTTP/1.1 201 Created\r\n\r\n{"message":"title is required"}', ""],
    ['{"error":"Authorization is required"}', ""],
    ['{"message":"Not Found","status":"404"}', ""],
  ])("%s", ([reply, expected]) => {
    expect(verdict(shell(POST, reply, 0))).toBe(expected);
  });

  test.for([
    ["curl -G http://localhost:3000/projects/apollo/tasks -d q=1", "localhost:3000 GET /projects/{id}/tasks"],
    ['curl -X delete "$API/v2/tasks/$ID/tags/T-4?q=1"', "$API DELETE /v2/tasks/{id}/tags/{id2}"],
    [
      "gh api repos/a/b/pulls/4/reviews -f q=1",
      "api.github.com POST /repos/{owner}/{repo}/pulls/{id}/reviews",
    ],
    [`curl -X PATCH ${U}/todo -d q=1`, "a.example PATCH /v1/notes/{id}"],
    [`curl -s ${U}/1; curl ${U} -d q=1`, "a.example POST /v1/notes"],
    [`curl ${U} -d @note.json`, "a.example POST /v1/notes"],
  ])("%s is a call to %s", ([line, place]) => {
    const { tool, command } = first(shell(line, '{"error":"Unknown parameter: q"}', 0)).fingerprint;
    expect(`${tool} ${command}`).toBe(place);
  });

  test("a page of prose, or another program's error, is no refusal", () => {
    expect(verdict(shell(`${POST} && ./seed`, "title is required"))).toBe("");
    expect(verdict(shell(`curl '${U}/readme?lang=en'`, "The title is required reading.", 0))).toBe("");
  });

  test.for(['{"error":"Bad Request","statusCode":400}', "400", "HTTP/1.1 500 Internal Server Error\r\n\r\n"])(
    "a retry that is answered with %j is no fix",
    (reply) => {
      const retry = shell(POST.replace("text", "body"), reply, 0);
      expect(first(shell(POST, '{"error":"Unknown field: text"}', 0), retry)).toMatchObject({
        token: "text",
        fix: null,
      });
    },
  );

  test("of two requests with one key, the order of the answers tells which was refused", () => {
    const line = `${POST}; ${POST.replace("a.example", "b.example")}`;
    const tool = (output) => first(shell(line, output, 0)).fingerprint.tool;
    expect(tool('{"id":1}{"error":"Unknown field: text"}')).toBe("b.example");
    expect(tool('{"error":"Unknown field: text"}\n{"id":1}')).toBe("a.example");
  });

  test("an error in unknown words shows by its fix", () => {
    const fixed = shell(POST.replace("text", "body"), '{"id":1}', 0);
    expect(first(shell(POST, '{"error":"Feld text nicht erlaubt"}', 0), fixed)).toMatchObject({
      token: "text",
      fix: { replacement: "body" },
    });
  });

  test("a contract names the route, and shows what the server dropped in silence", () => {
    const params = [
      { name: "name", in: "path" },
      { name: "limit", in: "query", type: "integer" },
    ];
    const contract = {
      form: "http",
      commands: [{ path: "GET /v1/notes/{name}", complete: true, params }],
    };
    const knowledge = { contractOf: (tool) => (tool === "a.example" ? contract : undefined) };
    const mistakes = (line) => diagnose([shell(line, "[]", 0)], knowledge)[0].mistakes;
    expect(mistakes(`curl '${U}/todo?max=2'`)).toMatchObject([
      { token: "max", silent: true, fingerprint: { command: "GET /v1/notes/{name}" } },
    ]);
    expect([...mistakes(`curl '${U}/todo?limit=2'`), ...mistakes(`curl "${U}/todo?limit=$N"`)]).toEqual([]);
  });

  test("a backtest counts only what the runtime can write, and a rule stays on its route", () => {
    const error = '{"error":"Unknown parameter: text"}';
    const session = (path, data) => [
      [`curl ${U}/${path} -d ${data}`, error],
      `curl ${U}/${path} -d ${data.replace("text", "body")}`,
    ];
    const sessions = [
      session("1/replies", "text=a"),
      session("2/replies", "text=b"),
      session("3/replies", '"text=$C"'),
      session("4/links", "text=d"),
    ];
    const aliases = proposeRules(evidenceFrom("a.example", sessions), []).filter(
      ({ rule }) => rule.type === "alias",
    );
    expect(aliases.map(({ rule, assessment }) => [rule.command, assessment.backtest.absorbed])).toEqual([
      ["POST /v1/notes/{id}/replies", 2],
      ["POST /v1/notes/{id}/links", 1],
    ]);
  });

  test("a pattern that the catalog had under the program stays there", () => {
    const call = shell(POST, '{"error":"Unknown parameter: text"}', 0);
    const toolWith = (isFiled) => diagnose([call], { contractOf: () => undefined, isFiled })[0].main.tool;
    expect([toolWith(() => false), toolWith(({ tool }) => tool === "curl")]).toEqual(["a.example", "curl"]);
  });
});

describe("names invented in a query", () => {
  const QUERY = "SELECT s.title, dateadd(id) FROM sessions s";

  // As sqlite3 3.40, psql 15, MariaDB 10.11 and DuckDB print them.
  test.for([
    ["Error: in prepare, no such column: s.title", "column title"],
    ["Parse error near line 1: no such table: main.sessions", "table sessions"],
    ["Error: in prepare, table sessions has no column named title", "column title"],
    ["ERROR:  column s.title does not exist", "column title"],
    ['ERROR:  column "title" of relation "sessions" does not exist', "column title"],
    ['ERROR:  relation "sessions" does not exist', "table sessions"],
    ["ERROR:  function dateadd(integer) does not exist", "function dateadd"],
    ["ERROR 1054 (42S22) at line 1: Unknown column 's.title' in 'SELECT'", "column title"],
    ["ERROR 1146 (42S02) at line 1: Table 'app.sessions' doesn't exist", "table sessions"],
    ['Binder Error: Referenced column "title" not found in FROM clause!', "column title"],
    ['Binder Error: Table "s" does not have a column named "title"', "column title"],
    ["Catalog Error: Table with name sessions does not exist!", "table sessions"],
    ["Catalog Error: Scalar Function with name dateadd does not exist!", "function dateadd"],
  ])("%s", ([error, expected]) => {
    const calls = [
      shell(`docker exec db psql -c "${QUERY}" 2>&1 | head`, error, 0),
      shell(`sqlite3 a.db <<'SQL'\n.mode box\n${QUERY};\nSQL`, error),
      json("query", { sql: QUERY }, JSON.stringify({ error })),
    ];
    const details = calls.map((call) =>
      diagnose([call])[0].mistakes.map(({ fingerprint }) => fingerprint.detail),
    );
    expect(details).toEqual(calls.map(() => [`SQL ${expected}`]));
  });

  test("Postgres's hint is the suggestion", () => {
    const error = `ERROR:  column s.title does not exist\nLINE 1: ${QUERY}\n   ^\nHINT:  Perhaps you meant to reference the column "s.titles".`;
    expect(first(shell(`psql -c "${QUERY}"`, error)).suggestion).toBe("s.titles");
  });

  test("a name that the caller did not write, or an error that is only quoted, is no mistake", () => {
    const error = "no such column: title";
    expect(verdict(shell('sqlite3 a.db "SELECT * FROM old_view"', error))).toBe("");
    expect(verdict(json("write_note", { title: "title" }, error))).toBe("");
    expect(verdict(shell(`grep -r "${QUERY}" logs`, `Error: ${error}`, 0))).toBe("");
    expect(verdict(shell(`sqlite3 a.db "${QUERY}"`, `3|Error: ${error}`, 0))).toBe("");
  });

  test("the fix is the query asked again, and not the look at the schema", () => {
    const sqlite = (text, error) => shell(`sqlite3 data/app.db "${text}"`, error);
    const { fix } = first(
      sqlite("SELECT id, title FROM sessions LIMIT 5", "Error: in prepare, no such column: title"),
      sqlite(".schema sessions"),
      sqlite("SELECT name FROM pragma_table_info('sessions')"),
      sqlite("SELECT id, summary AS title FROM sessions LIMIT 9"),
    );
    expect(fix).toMatchObject({ call: "c3", replacement: "summary" });
  });

  test.for([
    `gh api graphql -f query="$(cat <<'EOF'\n{ viewer { fullName } }\nEOF\n)"`,
    "gh api graphql -F query=@- <<'EOF'\n{ viewer { fullName } }\nEOF",
    `Q='{ viewer { fullName } }'\ngh api graphql -f query="$Q"`,
  ])("%s", (line) => {
    expect(verdict(shell(line, "gh: Field 'fullName' doesn't exist on type 'User'"))).toBe(
      "unknown_param fullName",
    );
  });

  test("GraphQL through curl gets a hint that names the cure", () => {
    const ask = (field) => `curl https://a.example/graphql -d '{"query":"{ issues { id ${field} } }"}'`;
    const error = JSON.stringify({ errors: [{ message: 'Cannot query field "status" on type "Issue".' }] });
    const proposals = proposeRules(evidenceFrom("a.example", [[[ask("status"), error], ask("state")]]), []);
    expect(proposals.map(({ rule }) => rule)).toMatchObject([
      {
        type: "hint",
        contains: expect.stringContaining('field "status" on type'),
        advice: expect.stringContaining("used state"),
      },
    ]);
  });
});

describe("PowerShell", () => {
  const report = (line, message, category, id) =>
    [
      message,
      "In Zeile:1 Zeichen:1",
      `+ ${line}`,
      "+ ~~~",
      `    + CategoryInfo          : ${category}`,
      `    + FullyQualifiedErrorId : ${id}`,
    ].join("\r\n");

  // The ids and English sentences are PowerShell's own; the translations are made up.
  test.for([
    [
      "head f",
      "CommandNotFoundException",
      "The term 'head' is not recognized as the name of a cmdlet",
      'Die Benennung "head" wurde nicht erkannt.',
      "unknown_command head",
    ],
    [
      "ls -la",
      "NamedParameterNotFound",
      "A parameter cannot be found that matches parameter name 'la'.",
      "Impossible de trouver un paramètre correspondant au nom « la ».",
      "unknown_flag -la",
    ],
    [
      "sc a b c",
      "PositionalParameterNotFound",
      "A positional parameter cannot be found that accepts argument 'c'.",
      "找不到接受实际参数“c”的位置形式参数。",
      "unexpected_argument c",
    ],
    [
      "gc f -Tail",
      "MissingArgument",
      "Missing an argument for parameter 'Tail'.",
      "Falta un argumento para el parámetro 'Tail'.",
      "missing_required -Tail",
    ],
    [
      "gc f -Tail many",
      "CannotConvertArgumentNoMessage",
      `Cannot bind parameter 'Tail'. Cannot convert value "many" to type "System.Int32".`,
      'Der Parameter "Tail" kann nicht gebunden werden. Der Wert "many" passt nicht zu "System.Int32".',
      "wrong_type -Tail",
    ],
  ])("%s is the same mistake in any language", ([line, id, english, other, expected]) => {
    const category = "InvalidArgument: (head:String) []";
    const [ours, theirs] = [english, other].map((text) =>
      shell(line, report(line, `Get-Thing : ${text}`, category, `${id},Some.Command`)),
    );
    expect(verdict(theirs)).toBe(expected);
    expect(first(theirs).fingerprint).toEqual(first(ours).fingerprint);
  });

  test("POSIX syntax is the shell's to refuse, whichever program follows", () => {
    const parser = (line, id) => shell(line, report(line, "Unerwartet.", "ParserError: (:) []", id));
    const concise =
      "ParserError: \nLine |\n   1 |  cat < f\n     |      ~\n     | The '<' operator is reserved for future use.";
    const calls = [
      parser("npm ci && npm test", "InvalidEndOfLine"),
      shell("cat < f", concise),
      parser('git commit -m "a', "TerminatorExpectedAtEndOfString"),
    ];
    expect(
      calls.map((call) => first(call).fingerprint).map(({ tool, detail }) => `${tool} ${detail}`),
    ).toEqual(["(shell) &&", "(shell) <", "git unbalanced quote"]);
  });

  test("a missing file, or an error inside a script, is no mistake", () => {
    expect(
      verdict(shell("gc f", report("gc f", 'Pfad "f" fehlt.', "ObjectNotFound: (f:String)", "PathNotFound"))),
    ).toBe("");
    expect(
      verdict(
        shell("./a.ps1 -la", report("ls -la", 'Kein "la".', "InvalidArgument", "NamedParameterNotFound")),
      ),
    ).toBe("");
  });
});
