import { canonicalJson, isObject, type Json, parseJson } from "../../calls/json.ts";

/** For each old item the new one that takes its place, by the first test that pairs them; and the new ones left over. */
export function succession<Old, New>(
  olds: readonly Old[],
  news: readonly New[],
  tests: ((old: Old, next: New) => boolean)[],
): { heirs: (New | undefined)[]; added: New[] } {
  const added = [...news];
  const heirs: (New | undefined)[] = olds.map(() => undefined);
  for (const pairs of [...tests, (): boolean => true]) {
    for (const [at, old] of olds.entries()) {
      const found = heirs[at] ? -1 : added.findIndex((next) => pairs(old, next));
      if (found >= 0) [heirs[at]] = added.splice(found, 1);
    }
  }
  return { heirs, added };
}

/** A value's place in a text. An object's children are its keys and values in turn. */
interface Span {
  start: number;
  end: number;
  children: Span[];
}

/** For valid JSON alone. A parser that keeps offsets would slow the start of every hook. */
function spanOf(text: string): Span | undefined {
  const open: Span[] = [{ start: 0, end: 0, children: [] }];
  for (const { 0: token, index } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]|[^\s{}[\],:]+/g)) {
    const span = /^[}\]]/.test(token) ? open.pop() : undefined;
    const fresh = { start: index, end: index + token.length, children: [] };
    if (span) span.end = fresh.end;
    else open.at(-1)?.children.push(fresh);
    if (/^[{[]/.test(token)) open.push(fresh);
  }
  return open[0]?.children[0];
}

function respell(text: string, span: Span, value: Json): string {
  const { start, end, children } = span;
  const equals = (old: Span, next: Json): boolean =>
    canonicalJson(parseJson(text.slice(old.start, old.end))) === canonicalJson(next);
  if (equals(span, value)) return text.slice(start, end);
  const width = isObject(value) ? 2 : 1;
  let members: (string | undefined)[];
  if (text[start] === "[" && Array.isArray(value) && value.length === children.length) {
    members = children.map((child, at) => respell(text, child, value[at] ?? null));
  } else if (text[start] === "{" && isObject(value)) {
    const olds = children.flatMap((held, at) => (at % 2 ? { name: children[at - 1] ?? held, held } : []));
    const { heirs, added } = succession(olds, Object.entries(value), [
      ({ name }, [key]) => equals(name, key),
      ({ held }, [, item]) => equals(held, item),
    ]);
    members = olds.map(({ name, held }, at) => {
      const heir = heirs[at];
      return (
        heir && respell(text, name, heir[0]) + text.slice(name.end, held.start) + respell(text, held, heir[1])
      );
    });
    members.push(...added.map(([key, item]) => `${JSON.stringify(key)}:${JSON.stringify(item)}`));
  } else return JSON.stringify(value);
  let inner = "";
  for (const [at, member] of members.entries()) {
    const next = children[at * width];
    const gap = next ? text.slice(children[at * width - 1]?.end, next.start) : ",";
    if (member) inner += inner ? gap + member : member;
  }
  return (
    text.slice(start, children[0]?.start ?? end - 1) +
    inner +
    text.slice(children.at(-1)?.end ?? end - 1, end)
  );
}

/** JSON text for a value, with the spacing, order and spelling of `text` wherever the two agree. */
export function respellJson(text: string, value: Json): string {
  const root = spanOf(text);
  return root ? text.slice(0, root.start) + respell(text, root, value) + text.slice(root.end) : text;
}
