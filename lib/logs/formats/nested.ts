/** What a script printed, less the errors of the calls that it made: those count as their own. */
export function withoutEchoes(printed: string, errors: readonly string[]): string {
  return errors
    .flatMap((error) => (error.length < 10 ? [] : [error, JSON.stringify(error).slice(1, -1)]))
    .reduce((text, echo) => text.replaceAll(echo, "…"), printed);
}
