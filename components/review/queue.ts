interface Item {
  id: string;
}

/** The review list as its user sees it, which runs ahead of the server. */
export interface Queue<Row extends Item> {
  /** In the order in which they were first shown, the cleared among them, so that undo puts a row back in its place. */
  items: Row[];
  cleared: ReadonlySet<string>;
  checked: ReadonlySet<string>;
  focus: string | null;
}

export const visible = <Row extends Item>({ items, cleared }: Queue<Row>): Row[] =>
  items.filter(({ id }) => !cleared.has(id));

const without = (set: ReadonlySet<string>, ids: string[]): Set<string> =>
  new Set([...set].filter((id) => !ids.includes(id)));

export function focusOn<Row extends Item>(queue: Queue<Row>, id: string | null): Queue<Row> {
  const rows = visible(queue);
  return { ...queue, focus: (rows.find((row) => row.id === id) ?? rows[0])?.id ?? null };
}

export function startQueue<Row extends Item>(items: Row[], focus: string | null): Queue<Row> {
  return focusOn({ items, cleared: new Set(), checked: new Set(), focus: null }, focus);
}

export function move<Row extends Item>(queue: Queue<Row>, step: number): Queue<Row> {
  const rows = visible(queue);
  const next = rows[rows.findIndex(({ id }) => id === queue.focus) + step];
  return next ? { ...queue, focus: next.id } : queue;
}

export function check<Row extends Item>(queue: Queue<Row>, ids: string[], on: boolean): Queue<Row> {
  return { ...queue, checked: on ? new Set([...queue.checked, ...ids]) : without(queue.checked, ids) };
}

/** What a key acts on: the checked rows, or else the one in focus. */
export function targets<Row extends Item>(queue: Queue<Row>): Row[] {
  const rows = visible(queue);
  const checked = rows.filter(({ id }) => queue.checked.has(id));
  return checked.length > 0 ? checked : rows.filter(({ id }) => id === queue.focus);
}

/** Takes rows out. If focus was on one, it goes to the next row, or at the end to the last. */
export function clear<Row extends Item>(queue: Queue<Row>, ids: string[]): Queue<Row> {
  const cleared = new Set([...queue.cleared, ...ids]);
  const at = queue.items.findIndex(({ id }) => id === queue.focus);
  const stays = ({ id }: Row): boolean => !cleared.has(id);
  const next = queue.items.slice(Math.max(0, at)).find(stays) ?? queue.items.findLast(stays);
  return { ...queue, cleared, checked: without(queue.checked, ids), focus: next?.id ?? null };
}

/** Puts rows back, and leaves focus where it is. */
export function restore<Row extends Item>(queue: Queue<Row>, ids: string[]): Queue<Row> {
  return focusOn({ ...queue, cleared: without(queue.cleared, ids) }, queue.focus);
}

/**
 * Takes in a list that the server made after every change so far. A key may be on its way, so nothing moves:
 * rows keep their order, new ones go last, and those in focus or checked stay even if they are no longer listed.
 */
export function merge<Row extends Item>(queue: Queue<Row>, listed: Row[]): Queue<Row> {
  const fresh = new Map(listed.map((row) => [row.id, row]));
  const known = new Set(queue.items.map(({ id }) => id));
  const kept = queue.items.flatMap((row) => {
    const stays = row.id === queue.focus || queue.cleared.has(row.id) || queue.checked.has(row.id);
    return fresh.get(row.id) ?? (stays ? row : []);
  });
  const items = [...kept, ...listed.filter(({ id }) => !known.has(id))];
  return restore({ ...queue, items }, [...fresh.keys()]);
}
