import type OpenAI from "openai";
import { isObject, type JsonObject, parseJson } from "../../calls/json.ts";
import { connectMcp } from "../../contracts/mcp-client.ts";
import { messageOf } from "../../errors.ts";
import type { Agent, Assignment } from "./agent.ts";
import { complete, type Endpoint, type Request } from "./endpoint.ts";

/** The one tool, as functions that a model can call. */
interface Functions {
  list: OpenAI.FunctionDefinition[];
  instructions?: string;
  call(name: string, input: JsonObject): Promise<string>;
  close?(): Promise<void>;
}

const MOST_CHARACTERS = 20_000;
const BRIEF =
  "Do the user's task with the tools that you have. Nobody can answer a question. When it is done, say so briefly.";

/** Endpoints take fewer characters in a function's name than programs and MCP do. */
const plainName = (name: string): string => name.replace(/[^\w-]/g, "_").slice(0, 64);

function programFunctions({ stage, processes, signal }: Assignment): Functions {
  const own = plainName(stage.tool);
  const args = {
    type: "array",
    items: { type: "string" },
    description: "The words after the program's name",
  };
  return {
    list: [
      {
        name: own,
        description: `Runs the command-line program ${stage.tool}. There is no shell, so nothing needs quoting.`,
        parameters: { type: "object", properties: { args }, required: ["args"] },
      },
    ],
    async call(name, { args: words }) {
      if (name !== own) return `There is no function ${name}; call ${own}.`;
      if (
        !Array.isArray(words) ||
        words.some((word) => typeof word === "object" || String(word).includes("\0"))
      )
        return "args must be a list of strings.";
      const argv = [stage.recorded, ...words.map(String)];
      const { code, stdout, stderr } = await processes.run(argv, {
        cwd: stage.work,
        env: stage.agentEnv,
        signal,
      });
      return `${code === 0 ? "" : `Exit code ${code}\n`}${stderr}${stdout}` || "(no output)";
    },
  };
}

async function serverFunctions({ stage, signal }: Assignment): Promise<Functions> {
  const client = await connectMcp([stage.recorded], { env: stage.agentEnv, signal });
  const { tools } = await client.listTools(undefined, { signal });
  return {
    list: tools.map(({ name, description, inputSchema }) => ({
      name: plainName(name),
      description,
      parameters: inputSchema,
    })),
    instructions: client.getInstructions(),
    async call(asked, input) {
      // An invented name goes on to the server, since that is a mistake worth recording.
      const name = tools.find((tool) => plainName(tool.name) === asked)?.name ?? asked;
      try {
        const result = await client.callTool({ name, arguments: input }, { signal, timeout: 2 ** 31 - 1 });
        const text = result.content
          .map((part) => (part.type === "text" ? part.text : `[${part.type}]`))
          .join("\n");
        return `${result.isError ? "Error: " : ""}${text || JSON.stringify(result.structuredContent ?? null)}`;
      } catch (error) {
        return `Error: ${messageOf(error)}`;
      }
    },
    close: () => client.close(),
  };
}

/** A model that has the tool and nothing else. */
export const modelAgent =
  (endpoint: Endpoint, model: string): Agent =>
  async (assignment) => {
    const { prompt, stage, signal } = assignment;
    const functions = stage.mcpConfig ? await serverFunctions(assignment) : programFunctions(assignment);
    const request: Request = {
      model,
      tools: functions.list.map((definition) => ({ type: "function", function: definition })),
      messages: [
        { role: "system", content: [BRIEF, functions.instructions].filter(Boolean).join("\n\n") },
        { role: "user", content: prompt },
      ],
    };
    try {
      for (let made = 0; ; ) {
        const { message, tokens } = await complete(endpoint, request, signal);
        if (tokens !== undefined) assignment.addTokens(tokens);
        const calls = message.tool_calls?.filter((call) => "function" in call) ?? [];
        if (calls.length === 0) return;
        request.messages.push(message);
        for (const { id, function: asked } of calls) {
          if (++made > assignment.mostCalls) return assignment.tooMany();
          const input = parseJson(asked.arguments || "{}");
          const answer = isObject(input)
            ? await functions.call(asked.name, input)
            : "The arguments are not a JSON object.";
          const content =
            answer.length > MOST_CHARACTERS ? `${answer.slice(0, MOST_CHARACTERS)}\n[cut]` : answer;
          request.messages.push({ role: "tool", tool_call_id: id, content });
        }
      }
    } finally {
      await functions.close?.();
    }
  };
