// `sancho proxy` against a proxy that only copies, each before a server that answers at once.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";

const WARM_UP_CALLS = 3000;
const CALLS = 3000;

const LISTEN = `.listen(0, "127.0.0.1", function () { console.log("http://127.0.0.1:" + this.address().port); })`;
const SERVER = `require("http").createServer((request, response) => request.pipe(response))${LISTEN}`;
const BARE_PROXY = `const http = require("http"), agent = new http.Agent({ keepAlive: true }), { hostname, port } = new URL(process.argv[1]);
  http.createServer((request, response) => {
    const { url: path, method, headers } = request;
    const onward = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    request.pipe(http.request({ hostname, port, path, method, headers, agent }, onward));
  })${LISTEN}`;

type Times = Record<"bare" | "passed" | "rewritten", number[]>;

export async function timeHttpProxy(bin: string, bundle: string, env: NodeJS.ProcessEnv): Promise<Times> {
  const children: ChildProcess[] = [];
  const start = async (...args: string[]): Promise<string> => {
    const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "ignore"] });
    children.push(child);
    return String(await once(child.stdout, "data")).trim();
  };
  const agent = new Agent({ keepAlive: true });
  const time = async (url: string, key: string): Promise<number> => {
    const started = performance.now();
    const sent = request(`${url}/tasks`, {
      method: "POST",
      agent,
      headers: { "content-type": "application/json" },
    });
    const [answer] = await once(sent.end(JSON.stringify({ [key]: "open", team: "core" })), "response");
    const echoed = await text(answer);
    if (!echoed.includes('"state"')) throw new Error(`The proxy answered ${echoed}`);
    return performance.now() - started;
  };
  try {
    const server = await start("-e", SERVER);
    const bare = await start("-e", BARE_PROXY, server);
    const own = await start(bin, "proxy", "--bundle", bundle, "--tool", "todo", "--port", "0", "--", server);
    const times: Times = { bare: [], passed: [], rewritten: [] };
    for (let n = 0; n < WARM_UP_CALLS + CALLS; n++) {
      for (const kind of ["passed", "rewritten"] as const) {
        const [base, took] = [
          await time(bare, "state"),
          await time(own, kind === "passed" ? "state" : "status"),
        ];
        if (n < WARM_UP_CALLS) continue;
        times.bare.push(base);
        times[kind].push(took);
      }
    }
    return times;
  } finally {
    agent.destroy();
    await Promise.all(children.map((child) => child.kill() && once(child, "exit")));
  }
}
