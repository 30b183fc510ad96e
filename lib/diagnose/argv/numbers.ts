const WANTS_TYPE =
  /(?:not an? (?:valid )?|expected (?:an? |type )?(?:valid )?(?:\d+ bit )?|must be an? (?:valid )?(?:positive |whole |non-negative )?|invalid |as an? (?:\w+ )?|to be |Parse|expects an? )(integer|int|float|number|numeric|digit|bool|uint|duration)|(parse error)$/i;
const NUMBER_NOUN =
  /\b(?:number|numeric(?:al)?|integers?|int(?:8|16|32|64)?|[iu](?:8|16|32|64|size)|float(?:32|64)?|double|decimal|digits?|NaN|(?:milli)?seconds|greater than|less than|stoi|strconv)\b/i;
const COUNTING_FLAG =
  /(?:^|[\s/])-(?:j\b|-(?:jobs|threads|workers|port|limit|count|retries|tries|bits|(?:max-?)?depth|(?:max|num)-[a-z-]+)(?![\w-]))/;

/**
 * The type that a refused value should have had, where it is more than "one of these words". Many
 * parsers say only that the value is invalid, but a flag such as `--jobs` can want nothing but a number.
 */
export function wantedType(
  text: string,
  flag: string,
  value: string,
  hasChoices: boolean,
): string | undefined {
  const wants = WANTS_TYPE.exec(text);
  if (wants) return wants[1] ?? "number";
  if (hasChoices || !Number.isNaN(Number(value))) return undefined;
  const reason = text.replaceAll(value, " ").replace(/--[\w-]+/g, " ");
  return NUMBER_NOUN.test(reason) || COUNTING_FLAG.test(flag) ? "number" : undefined;
}
