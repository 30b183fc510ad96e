/** `plural(3, "retry", "retries")` is "3 retries". One locale, so that the server and the browser write the same text. */
export function plural(count: number, one: string, many = `${one}s`): string {
  const whole = Math.round(count);
  return `${whole.toLocaleString("en-US")} ${whole === 1 ? one : many}`;
}
