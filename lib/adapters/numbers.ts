/** Each number of a JSON text, replaced. Strings are stepped over by hand: a pattern would overflow on long ones. */
function mapNumbers(text: string, replace: (digits: string) => string): string {
  let quoted = false;
  return text.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') quoted = !quoted;
    return quoted || token === '"' ? token : replace(token);
  });
}

/** JSON for a value that was parsed from `original`, with the digits that parsing rounded off (64-bit ids) put back. */
export function stringifyLike(original: string, value: unknown): string {
  const text = JSON.stringify(value);
  if (!/[\d.]{16}/.test(original)) return text;
  const exact = new Map<string, string[]>();
  mapNumbers(original, (digits) => {
    const rounded = JSON.stringify(Number(digits));
    if (digits.length < 16) return digits;
    if (!exact.get(rounded)?.push(digits)) exact.set(rounded, [digits]);
    return digits;
  });
  return mapNumbers(text, (rounded) => exact.get(rounded)?.shift() ?? rounded);
}
