/** Writes a value as one shell word that bash and zsh hand to the program unchanged. */
export function quoteWord(value: string): string {
  if (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(value)) return value;
  return `'${value.replaceAll("'", "'\\''")}'`;
}

export function joinWords(argv: readonly string[]): string {
  return argv.map(quoteWord).join(" ");
}

/** A program's base name finds its tool. */
export function programName(path: string): string {
  if (!/[./\\]/.test(path)) return path;
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1).replace(/\.(exe|cmd)$/i, "");
}

/** `npx vite@5` runs vite. */
export function toolNameOf(program: string): string {
  const name = programName(program);
  return name.includes("@") ? name.replace(/(?<=.)@[\w.^~-]+$/, "") : name;
}
