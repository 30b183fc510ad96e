import { plural } from "../plural.ts";
import { codeBlock, inlineCode } from "./markdown.ts";

export interface ImpossibleOperation {
  tool: string;
  command: string;
  /** What callers asked for: the flag, parameter, value or command that does not exist. */
  wanted: string;
  count: number;
  sessions: number;
  retries: number;
  tokens: number;
  /** The tokens come from text sizes. */
  estimated?: boolean;
  allowed?: string[] | null;
  examples: { call: string; error: string; fix?: string | null }[];
}

const MAX_EXAMPLES = 5;

/** An impossible operation as a Markdown issue for the tool's owner. */
export function featureRequest(operation: ImpossibleOperation): string {
  const { count, sessions, retries, tokens, estimated, allowed } = operation;
  const [wanted, where] = [
    inlineCode(operation.wanted),
    inlineCode(`${operation.tool} ${operation.command}`),
  ];
  const distinct = [...new Map(operation.examples.map((example) => [example.call, example])).values()];
  const evidence = distinct
    .slice(0, MAX_EXAMPLES)
    .flatMap(({ call, error, fix }, at) => [
      `### Call ${at + 1}`,
      codeBlock(call),
      ...(error ? ["It answered:", codeBlock(error)] : []),
      ...(fix ? ["The agent settled for:", codeBlock(fix)] : []),
    ]);
  const cost = `${plural(retries, "retry", "retries")} and ${estimated ? "an estimated " : ""}${plural(tokens, "token")}`;
  const blocks = [
    `# Support ${wanted} in ${where}`,
    `Agents tried ${wanted} ${plural(count, "time")} in ${plural(sessions, "session")}, and ${where} has nothing like it. That cost ${cost}.`,
    ...(allowed?.length ? [`It accepts today: ${allowed.map(inlineCode).join(", ")}.`] : []),
    ...(evidence.length > 0 ? ["## Evidence", ...evidence] : []),
  ];
  return `${blocks.join("\n\n")}\n`;
}
