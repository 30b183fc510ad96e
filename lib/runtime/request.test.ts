import { expect, test } from "vitest";
import { bundleOf } from "../testing/enforce.ts";
import { decide } from "./decide.ts";
import { hiddenErrors } from "./hidden-errors.ts";
import { hintsFor } from "./hints.ts";

const rulesOf = (tool, route) =>
  [
    { type: "alias", of: "param", from: "comment", to: "body" },
    { type: "alias", of: "param", from: "meta.tag", to: "meta.label" },
    { type: "normalize", param: "state", values: { done: "it's over", mine: "@me", paid: "$5" } },
    { type: "coerce", param: "reply_to", to: "integer" },
    { type: "coerce", param: "labels", to: "array" },
    { type: "ignore", param: "verbose" },
    { type: "reject", param: "sort", values: ["rank"], message: "There is no rank." },
    { type: "hint", contains: 'no "team"', advice: "Add a team." },
  ].flatMap((rule) => ["POST", "GET"].map((method) => ({ ...rule, tool, command: `${method} ${route}` })));

const bundle = bundleOf([
  ...["a.example", "$API"].flatMap((host) => rulesOf(host, "/notes/{id}")),
  ...rulesOf("api.github.com", "/repos/{owner}/{repo}/issues"),
  { tool: "a.example", type: "alias", of: "command", from: "GET /note/{id}", to: "GET /notes/{id}" },
  { tool: "a.example", command: "PUT /notes/{id}", type: "default", param: "draft", value: false },
]);
const U = "https://a.example/notes/7";
const GH = "gh api repos/o/r/issues";
const mended = (line, environment) => decide(bundle, { line }, environment);

test.for([
  `curl -s -X POST ${U} -H "Authorization: Bearer $T" -d '{ "n": 1.50,\n  "comment" : "a\\u00e9" }' | jq .id`,
  `curl -sSXPOST --json '{"comment":"comment"}' --url ${U}  # note`,
  `curl -fsSL --data-raw "{\\"comment\\": \\"it's \\$5\\"}" a.example:443/notes/7`,
  `curl -d'{"id":12345678901234567890,"comment":"a"}' ${U}`,
  `id=$(timeout 5 curl ${U} -d '{"comment":"it'\\''s"}') && echo "$id"`,
  `bash -lc "curl ${U} -d '{\\"comment\\":1}'"`,
  `curl ${U} -d @- <<'EOF' | jq .\n{\n  "comment": "$a"\n}\nEOF`,
  `cat <<EOF | curl --data-binary @- ${U}\n{"comment": "a\\nb"}\nEOF`,
  `curl ${U} -d "$(cat <<'EOF'\n{"comment": "a"}\nEOF\n)"`,
  `echo '{"comment":1}' | curl ${U} --json @-`,
  `curl ${U} -d @- <<< '{"comment":1}'`,
  `curl ${U} -d 'a=%20+&comment=b%20c' -d d=1`,
  `curl -G ${U} --data-urlencode 'comment=a & b'`,
  `curl ${U} -F comment=@a.txt`,
  `curl "${U}?a=b+c&comment=1"`,
  `curl "https://a.example/notes/$ID" -d '{"comment":1}'`,
  `curl "\${API}/notes/7" -d '{"comment":1}'`,
  `BASE=https://a.example/notes; curl $BASE/7 -d '{"comment":1}'`,
  `URL="${U}?a=1"; curl "$URL" -d '{"comment":1}'`,
  `curl '${U}?a=1&' -d '{"comment":1}'`,
  'gh api "repos/$REPO/issues" -f comment=a',
  `wget -qO- --post-data='{"comment":1}' ${U}`,
  `${GH} -f title="$T" -f comment='a b' --jq .number`,
  `gh api -X GET /repos/{owner}/{repo}/issues --raw-field=comment=a`,
  `${GH} --input - <<'EOF'\n{"comment": 1}\nEOF`,
])("a key is renamed, and every other byte kept: %s", (line) => {
  const { line: after } = mended(line);
  expect(after).toBe(line.replace("comment", "body"));
  expect(mended(after).outcome).toBe("pass");
});

test.for([
  [
    `curl ${U} -d '{"state": "Done", "verbose": true, "a": 1}'`,
    `curl ${U} -d '{"state": "it'\\''s over", "a": 1}'`,
  ],
  [
    `curl ${U} -d '{"meta": {"tag": 1}, "labels": "a"}'`,
    `curl ${U} -d '{"meta": {"label": 1}, "labels": ["a"]}'`,
  ],
  [`curl ${U} -d "{\\"state\\":\\"paid\\"}"`, `curl ${U} -d "{\\"state\\":\\"\\$5\\"}"`],
  [`curl -X PUT ${U} -d '{"a": 1}'`, `curl -X PUT ${U} -d '{"a": 1,"draft":false}'`],
  [`curl -X PUT ${U} -s`, `curl -X PUT '${U}?draft=false' -s`],
  [`curl '${U}?verbose=1&state=done'`, `curl '${U}?state=it'\\''s%20over'`],
  [`curl '${U}?verbose=1'`, `curl '${U}'`],
  ["curl https://a.example/note/7", `curl ${U}`],
  [`${GH} -f reply_to=12 -f labels=bug`, `${GH} -F reply_to=12 -f 'labels[]=bug'`],
  [`${GH} -F verbose=true -F state=mine`, `${GH} -f state=@me`],
  [`${GH} -f 'meta[tag]=a'`, `${GH} -f 'meta[label]=a'`],
])("%s becomes %s", ([line, after]) => {
  expect(mended(line).line).toBe(after);
});

test.for([
  `curl -X PATCH ${U} -d '{"comment":1}'`,
  `curl -gsXPATCH ${U} -d '{"comment":1}'`,
  `curl https://b.example/notes/7 -d '{"comment":1}'`,
  `curl ${U}/likes -d '{"comment":1}'`,
  `curl "$URL" -d '{"comment":1}'`,
  `curl -X "$METHOD" ${U} -d '{"comment":1}'`,
  `curl $FLAGS ${U} -d '{"comment":1}'`,
  `curl ${U} https://b.example -d '{"comment":1}'`,
  `curl -K more.conf ${U} -d '{"comment":1}'`,
  `API=https://b.example; curl $API/notes/7 -d '{"comment":1}'`,
  `curl ${U} -d "{\\"comment\\":\\"$TEXT\\"}"`,
  `curl "${U}?comment=$TEXT"`,
  `curl ${U} -d @- <<EOF\n{"comment":"$TEXT"}\nEOF`,
  `curl ${U} -d @- <<EOF\n{"state":"paid"}\nEOF`,
  `curl ${U} -d '{"comment":1'`,
  `curl -X PUT ${U} -d @note.json`,
  `curl ${U} -F state=mine`,
  `curl ${U} -d verbose=1`,
  `curl ${U} -d '{"reply_to":"12345678901234567890"}'`,
  `echo curl ${U} -d '{"comment":1}'`,
  `gh api --hostname git.example repos/o/r/issues -f comment=1`,
  `GH_HOST=git.example ${GH} -f comment=1`,
])("passes where the reading or the writing is in doubt: %s", (line) => {
  expect(mended(line)).toMatchObject({ outcome: "pass", line, notes: [] });
});

test("argv is mended like a line, and a request is refused", () => {
  const argv = (body) => ["curl", U, "-d", body];
  expect(decide(bundle, { argv: argv('{"comment": "$a"}') }).argv).toEqual(argv('{"body": "$a"}'));
  expect(mended(`curl '${U}?sort=rank'`)).toMatchObject({ outcome: "reject", message: "There is no rank." });
  expect(mended(`curl ${U} -d comment=a -d body=b`).outcome).toBe("reject");
});

test("a hint waits for the server's answer, though curl exits with 0", () => {
  const advice = (line, output) =>
    hintsFor(bundle, { line }, hiddenErrors(line, output)).map((hint) => hint.advice);
  expect(advice(`curl ${U} -d @a.json`, '{"error":"no \\"team\\""}')).toEqual(["Add a team."]);
  expect(advice(`curl ${U}`, '{"id":7,"body":"no \\"team\\""}')).toEqual([]);
});

test("PowerShell's lines never get POSIX quoting", () => {
  const line = `curl.exe ${U} -d '{"state":"done"}'`;
  expect(mended(line).outcome).toBe("rewrite");
  expect(mended(line, { shell: "pwsh" }).outcome).toBe("pass");
  expect(mended(`${line} | ConvertFrom-Json`).outcome).toBe("pass");
  expect(mended(`${line} -u $env:LOGIN`).outcome).toBe("pass");
  expect(mended(`curl.exe ${U} -d comment=a | ConvertFrom-Json`).line).toContain("-d body=a");
});
