export const PASSWORD = "windmills are giants";
export const ADMIN = "ada@example.com";

/** Requests to a running server with these headers. Each gives `{status, headers, body}`; `ok` insists on success. */
export function clientOf(url, headers = {}) {
  const send = async (route, body, more = {}) => {
    const [method, path] = route.split(" ");
    const response = await fetch(`${url}${path}`, {
      method,
      redirect: "manual",
      headers: { ...headers, ...more },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };
  const ok = async (route, body) => {
    const answer = await send(route.replace(" ", " /api/v1"), body);
    if (answer.status !== 200) throw new Error(`${route}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  };
  return { url, headers, send, ok, at: (other) => clientOf(other, headers) };
}

async function enter(url, path, body) {
  const answer = await clientOf(url).send(`POST /api/auth/${path}`, body);
  if (answer.status !== 200) throw new Error(`${path}: ${JSON.stringify(answer.body)}`);
  const cookies = answer.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  return clientOf(url, { cookie: cookies.join("; ") });
}

export const signIn = (url, email, password = PASSWORD) => enter(url, "sign-in", { email, password });

export const codeOf = (link) => new URL(link, "http://localhost").searchParams.get("code");

/** Makes the first admin from the command line, and signs them in. */
export async function startTeam(server) {
  const { code, stderr } = await server.run(["admin", "create", ADMIN, "--name", "Ada"], {
    input: `${PASSWORD}\n`,
  });
  if (code !== 0) throw new Error(stderr);
  return signIn(server.url, ADMIN);
}

/** Invites `name`@example.com, who joins with a password. */
export async function addPerson(admin, name, role) {
  const { link } = await admin.ok("POST /invitations", { email: `${name}@example.com`, role });
  return enter(admin.url, "join", { code: codeOf(link), name, password: PASSWORD });
}

export async function addToken(maker, ...scopes) {
  const { id, secret } = await maker.ok("POST /tokens", { name: scopes.join("+"), scopes });
  return { ...clientOf(maker.url, { authorization: `Bearer ${secret}` }), id, secret };
}
