// A small log in Sancho's own format, whose totals can be counted by eye: 14 calls, 6 mistakes, 4 patterns.

const USAGE = "usage: desk list [-h] [--state {open,closed}] [--sort {created,updated}]";

export const DESK_HELP = `usage: desk [-h] {list,close} ...

positional arguments:
  {list,close}
    list        list tickets
    close       close a ticket

options:
  -h, --help    show this help message and exit
`;

export const HOSTILE = "<img src=x onerror=alert(1)>";

const ok = (command, output = "T-1 open") => ({ command, exitCode: 0, output });
const refused = (command, error) => ({ command, exitCode: 2, output: `${USAGE}\n${error}` });

export const WRONG = refused("desk list --status open", "desk: error: unrecognized arguments: --status open");
export const RIGHT = ok("desk list --state open");

export function session(name, day, calls, facts = {}) {
  const time = (index) => (day ? new Date(Date.parse(day) + 36e6 + index * 1000).toISOString() : undefined);
  return calls.map((call, index) => ({
    session: name,
    id: `${name}-${index}`,
    time: time(index),
    ...facts,
    ...call,
  }));
}

export const DESK_CALLS = [
  ...session(
    "monday",
    "2024-03-04",
    [
      WRONG,
      ok("git status"),
      RIGHT,
      { command: "cat notes.txt", exitCode: 1, output: "cat: notes.txt: No such file or directory" },
    ],
    { model: "alpha", project: "web" },
  ),
  ...session(
    "thursday",
    "2024-03-07",
    [
      WRONG,
      ok(
        "desk list --help",
        `${USAGE}\n\noptions:\n  -h, --help\n  --state {open,closed}\n  --sort {created,updated}\n`,
      ),
      RIGHT,
      ok("git log", "commit ".repeat(2000)),
      refused(
        "desk list --sort priority",
        "desk list: error: argument --sort: invalid choice: 'priority' (choose from 'created', 'updated')",
      ),
    ],
    { model: "beta", project: "api" },
  ),
  ...session("undated", null, [
    WRONG,
    RIGHT,
    ok("git diff"),
    {
      command: "desk teleport 7",
      exitCode: 2,
      output:
        "usage: desk [-h] {list,close} ...\ndesk: error: argument command: invalid choice: 'teleport' (choose from 'list', 'close')",
    },
    refused(
      `desk list --state '${HOSTILE}'`,
      `\u001b[31mdesk list: error:\u001b[0m argument --state: invalid choice: '${HOSTILE}' (choose from 'open', 'closed')`,
    ),
  ]),
];

export const jsonLines = (calls) => `${calls.map((call) => JSON.stringify(call)).join("\n")}\n`;
