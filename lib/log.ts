function write(level: "info" | "error", message: string, fields: object): void {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, message, ...fields })}\n`);
}

/** The server's log: a JSON object a line, on stderr. */
export const log = {
  info: (message: string, fields: object = {}): void => write("info", message, fields),
  error: (message: string, error: unknown): void =>
    write("error", message, { error: error instanceof Error ? error.stack : String(error) }),
};
