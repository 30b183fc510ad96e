// node express.js, then: curl -i 'localhost:3000/tasks?status=Done'
import express from "express";
import { loadGuard } from "sancho/runtime";

const guard = await loadGuard(new URL("rules.json", import.meta.url));
const app = express();
app.use(express.json(), guard.express("todo-api"));

app.get("/tasks", (request, response) => response.json(request.query));
app.patch("/tasks/:id", (request, response) => response.json({ id: request.params.id, ...request.body }));

const server = app.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
