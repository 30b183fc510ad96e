const VERDICTS = { a: "covered", d: "open", o: "open", "m\n": "dismissed", "s\n": "snoozed" };
const RULES = { a: "approved", d: "declined" };

export const KEYS = ["j", "j", "j", "k", "k", "x", "z", "z", "z", "iAna\n", ...Object.keys(VERDICTS)];

/** What docs/review.md says that keys do to an inbox in which each pattern has one rule. */
export function inboxModel(ids) {
  let decided = {};
  let checked = [];
  let focus = ids[0];
  const undo = [];
  const rows = () => ids.filter((id) => !decided[id]);
  const step = (by) => rows()[rows().indexOf(focus) + by] ?? focus;
  const tally = (words, usual) => ids.map((id) => words[decided[id]] ?? usual);
  return {
    press(key) {
      const targets = checked.length > 0 ? rows().filter((id) => checked.includes(id)) : [focus];
      if (key === "j" || key === "k") focus = step(key === "j" ? 1 : -1);
      else if (key === "x")
        checked = checked.includes(focus) ? checked.filter((id) => id !== focus) : [...checked, focus];
      else if (key === "z") ({ decided, focus } = undo.pop() ?? { decided, focus });
      else {
        undo.push({ decided, focus: targets[0] });
        if (key in VERDICTS) decided = { ...decided, ...Object.fromEntries(targets.map((id) => [id, key])) };
        else if (checked.length === 0) focus = step(1);
        focus = ids.slice(ids.indexOf(focus)).find((id) => !decided[id]) ?? rows().at(-1);
        checked = [];
      }
    },
    screen: () => ({ rows: rows(), focus, checked: rows().filter((id) => checked.includes(id)) }),
    patterns: () => tally(VERDICTS, "new"),
    rules: () => tally(RULES, "proposed").sort(),
  };
}
