/** A made-up call, before it is written in some harness's format. */
export interface MadeCall {
  id: string;
  time: string;
  command?: string;
  name?: string;
  input?: object;
  failed: boolean;
  output: string;
}

export interface MadeSession {
  id: string;
  project: string;
  model: string;
  calls: MadeCall[];
}

/** A small seeded generator (mulberry32), so that every run measures the same data. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const WORDS =
  "order invoice parser cache token queue worker report client schema route index batch cursor layout signal buffer record stream filter".split(
    " ",
  );
const PROGRAMS = 60;
const START = Date.UTC(2026, 0, 1);
const SPAN_MS = 180 * 86_400_000;

export const programName = (index: number): string =>
  `${WORDS[index % WORDS.length]}ctl${Math.floor(index / WORDS.length)}`;

/** Text that reads like source code, of about this length. */
export function filler(length: number, random: () => number): string {
  const word = (): string => WORDS[Math.floor(random() * WORDS.length)] ?? "";
  const lines = Array.from(
    { length: 6 },
    () => `  const ${word()}Of = await ${word()}.${word()}("${word()}", ${Math.floor(random() * 1e4)});\n`,
  ).join("");
  return lines.repeat(Math.ceil(length / lines.length)).slice(0, length);
}

/**
 * One session, in the proportions of real logs: half shell lines and half built-ins, nearly every call
 * distinct, 7% ordinary failures and 1.5% mistakes, most of them fixed. `outputSize` is a typical output's length.
 */
export function makeSession(number: number, outputSize: number): MadeSession {
  const random = seeded(number + 1);
  // A few programs and words are common and the rest rare, as in real use.
  const skewed = (size: number): number => Math.floor(random() ** 2 * size);
  const word = (): string => WORDS[skewed(WORDS.length)] ?? "";
  const serial = (): number => Math.floor(random() * 1e6);
  const path = (): string => `src/${word()}/${word()}-${serial()}.ts`;
  const calls: MadeCall[] = [];
  let time = START + random() * SPAN_MS;
  const add = (call: Pick<MadeCall, "command" | "name" | "input">, error?: string): void => {
    time += 500 + random() * 8000;
    const output = error ?? filler(Math.floor(-Math.log(1 - random()) * outputSize), random);
    const id = `${number.toString(36).padStart(8, "0")}Zq${calls.length.toString(36).padStart(12, "0")}Xw`;
    calls.push({ ...call, id, time: new Date(time).toISOString(), failed: error !== undefined, output });
  };

  for (let left = 20 + Math.floor(random() * 160); left > 0; left--) {
    const program = programName(skewed(PROGRAMS));
    const line = (flag: string, noun = word(), value = serial()): string =>
      `${program} ${noun} list --${flag} ${value}`;
    const draw = random();
    if (draw < 0.015) {
      const [noun, value, right] = [word(), serial(), word()];
      const wrong = `${right}-${["name", "id", "key"][skewed(3)]}`;
      add(
        { command: line(wrong, noun, value) },
        `${program}: error: unrecognized arguments: --${wrong} ${value}`,
      );
      if (random() < 0.8) add({ command: line(right, noun, value) });
    } else if (draw < 0.085)
      add(
        { command: `npm test -- ${path()}` },
        `FAIL ${path()}\nAssertionError: expected ${serial()} to be 1`,
      );
    else if (draw < 0.25) add({ command: line(word()) });
    else if (draw < 0.4) add({ command: `cd packages/${word()} && git diff ${path()} | head -40` });
    else if (draw < 0.5) add({ command: `rg -n "${word()}${serial()}" src` });
    else if (draw < 0.8) add({ name: "Read", input: { file_path: path() } });
    else
      add({
        name: "Edit",
        input: { file_path: path(), old_string: filler(150, random), new_string: filler(200, random) },
      });
  }
  const id = `${number.toString(16).padStart(8, "0")}-0000-4000-8000-000000000000`;
  return { id, project: `/home/dev/${WORDS[number % 12]}`, model: `model-${number % 4}`, calls };
}
