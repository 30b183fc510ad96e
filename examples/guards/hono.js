// node hono.js, then: curl -i 'localhost:3000/tasks?status=Done'
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { loadGuard } from "sancho/runtime";

const app = new Hono();
app.get("/tasks", (c) => c.json(c.req.query()));
app.patch("/tasks/:id", async (c) => c.json({ id: c.req.param("id"), ...(await c.req.json()) }));

const guard = await loadGuard(new URL("rules.json", import.meta.url));
const fetch = guard.handler("todo-api", app.fetch);

serve({ fetch, hostname: "127.0.0.1", port: Number(process.env.PORT ?? 3000) }, ({ port }) =>
  console.log(`http://127.0.0.1:${port}`),
);
