// node graphql.js '{ tasks(status: Done) }'
import { buildSchema } from "graphql";
import { loadGuard } from "sancho/runtime";
import { guardedGraphql } from "sancho/runtime/graphql";

const schema = buildSchema(`
  enum State { open completed }
  enum Order { created updated }
  type Query { tasks(state: State, orderBy: Order): String }
`);
const rootValue = { tasks: (args) => JSON.stringify(args) };
const [source, variables = "{}"] = process.argv.slice(2);

const guard = await loadGuard(new URL("rules.json", import.meta.url));
const result = await guardedGraphql(guard, "todo-graph", {
  schema,
  rootValue,
  source,
  variableValues: JSON.parse(variables),
});

console.log(JSON.stringify(result));
