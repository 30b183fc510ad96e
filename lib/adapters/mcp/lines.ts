import type { Readable } from "node:stream";

/** Calls back with each line that is not blank, and then at the end of the stream. */
export function readLines(stream: Readable, onLine: (line: string) => void, onEnd?: () => void): void {
  let rest = "";
  const emit = (line: string): void => {
    if (/\S/.test(line)) onLine(line);
  };
  stream.setEncoding("utf8");
  stream.on("data", (chunk: string) => {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      emit(rest + chunk.slice(start, end));
      rest = "";
      start = end + 1;
    }
    rest += chunk.slice(start);
  });
  stream.on("end", () => {
    emit(rest);
    onEnd?.();
  });
}
