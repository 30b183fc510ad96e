import { failureOf, type Processes } from "../processes.ts";
import type { Stage } from "../stage.ts";

export interface Assignment {
  prompt: string;
  stage: Stage;
  processes: Processes;
  /** The agent must return, or throw, soon after it is aborted. */
  signal: AbortSignal;
  addTokens(tokens: number): void;
  /** For an agent that sees each call coming, and so need not make the one too many. */
  mostCalls: number;
  tooMany(): void;
}

/** Does one task. Throwing is a crash. */
export type Agent = (assignment: Assignment) => Promise<void>;

export const commandAgent =
  (argv: string[]): Agent =>
  async ({ prompt, stage, processes, signal }) => {
    const input = `${prompt.replace(/\n$/, "")}\n`;
    const exit = await processes.run(argv, { cwd: stage.work, env: stage.agentEnv, input, signal });
    if (exit.code !== 0) throw new Error(failureOf("The agent", exit));
  };
