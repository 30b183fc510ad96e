/** The start of a long text, with a mark of the cut. It never splits a character. */
export const abridge = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text;
