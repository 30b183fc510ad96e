// In the folder above app: next dev, then: curl -i 'localhost:3000/api/tasks?status=Done'
import { loadGuard } from "sancho/runtime";

const listTasks = (request) => Response.json(Object.fromEntries(request.nextUrl.searchParams));

const guard = await loadGuard("../rules.json");
export const GET = guard.handler("todo-api", listTasks, { base: "/api" });
