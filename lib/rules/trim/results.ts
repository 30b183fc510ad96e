import { type Call, compareCalls } from "../../calls/call.ts";
import { MARK_LENGTH, markOf } from "../../calls/fields.ts";
import { compareText, type Json } from "../../calls/json.ts";
import { groupBy } from "../../memo.ts";
import { entriesOf } from "../../runtime/serialize/input.ts";

/** What an operation's large JSON results were made of. */
export interface Results {
  command: string;
  count: number;
  /** Characters in all. */
  size: number;
  /** `used`: the results of which a later call in the session gave one of this field's values. */
  fields: { path: string; size: number; values: number; used: number }[];
  sample: Json;
}

type Seen = Pick<
  Call,
  "key" | "session" | "time" | "position" | "name" | "commands" | "input" | "outputSize" | "fields"
>;

const scalarsIn = (value: Json): string[] =>
  typeof value === "object" ? entriesOf(value).flatMap(([, item]) => scalarsIn(item)) : [String(value)];

/** Each value of a call, whole and word by word: a URL may stand inside a shell line. */
function marksIn({ commands, input }: Seen): Set<string> {
  const texts = [...commands, ...scalarsIn(input)];
  return new Set(
    [...texts, ...texts.flatMap((text) => text.split(/[\s"'`,;()<>[\]{}]+/))].filter(Boolean).map(markOf),
  );
}

const marksOf = (joined: string): string[] => joined.match(new RegExp(`.{${MARK_LENGTH}}`, "g")) ?? [];

export interface LargeResult {
  call: Pick<Call, "key" | "name" | "outputSize" | "fields">;
  fields: Results["fields"];
}

/** `calls` are whole sessions. `isOwn` tells the results of the tool in question. */
export function largeResults<C extends Seen>(calls: C[], isOwn: (call: C) => boolean): LargeResult[] {
  return [...groupBy(calls, ({ session }) => session).values()].flatMap((session) => {
    const later = new Set<string>();
    return session
      .toSorted((a, b) => compareCalls(b, a))
      .flatMap((call) => {
        const fields = Object.entries((isOwn(call) && call.fields?.paths) || {}).map(
          ([path, [size, values, marks]]) => {
            return { path, size, values, used: Number(marksOf(marks).some((mark) => later.has(mark))) };
          },
        );
        for (const mark of marksIn(call)) later.add(mark);
        return fields.length > 0 ? [{ call, fields }] : [];
      });
  });
}

export function resultsOf(results: LargeResult[]): Results[] {
  const ordered = results.toSorted(
    (a, b) => b.call.outputSize - a.call.outputSize || compareText(a.call.key, b.call.key),
  );
  return [...groupBy(ordered, ({ call }) => call.name ?? "")].map(([command, own]) => ({
    command,
    count: own.length,
    size: own.reduce((sum, { call }) => sum + call.outputSize, 0),
    fields: [
      ...groupBy(
        own.flatMap(({ fields }) => fields),
        ({ path }) => path,
      ),
    ]
      .map(([path, same]) => {
        const sum = (of: "size" | "values" | "used"): number =>
          same.reduce((total, field) => total + field[of], 0);
        return { path, size: sum("size"), values: sum("values"), used: sum("used") };
      })
      .sort((a, b) => b.size - a.size || compareText(a.path, b.path)),
    sample: own.find(({ call }) => call.fields?.sample)?.call.fields?.sample ?? null,
  }));
}
