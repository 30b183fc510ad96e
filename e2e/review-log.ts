// A log of a made-up argparse program, in which each flag is one pattern and was fixed in two sessions.
const SUBJECTS = [
  "owner",
  "region",
  "colour",
  "weight",
  "vendor",
  "season",
  "branch",
  "ticket",
  "shelf",
  "batch",
];
const FACETS = ["name", "code", "group", "kind", "note", "rank"];

export const FLAGS = SUBJECTS.flatMap((subject) =>
  FACETS.map((facet) => ({ wrong: `--${subject}_${facet}`, right: `--${subject}-${facet}` })),
);

const USAGE = `usage: depot list [-h] ${FLAGS.map(({ right }) => `[${right} TEXT]`).join(" ")}`;

export function reviewLog(flags = FLAGS) {
  const calls = ["first", "second"].flatMap((round) =>
    flags.flatMap(({ wrong, right }) => {
      const session = `${round}${wrong}`;
      const output = `${USAGE}\ndepot: error: unrecognized arguments: ${wrong} north`;
      return [
        { session, command: `depot list ${wrong} north`, exitCode: 2, output },
        { session, command: `depot list ${right} north`, exitCode: 0, output: "3 crates" },
      ];
    }),
  );
  const start = Date.parse("2026-03-02T10:00:00Z");
  return calls
    .map((call, at) => JSON.stringify({ ...call, id: `c${at}`, time: new Date(start + at * 3_600_000) }))
    .join("\n");
}
