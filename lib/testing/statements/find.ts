import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";
import { API } from "typescript/sync";
import { compile } from "../../db/sql.ts";
import { packagePath } from "../../package-root.ts";
import { genericAround, initializerOf, isCall, nameOf, parameterOf, Source } from "./source.ts";
import { fieldsOf, isDb, sampleOf } from "./types.ts";

/** Enough turns for every caller of a function, and every member of a union, to have one. */
const TURNS = 24;

/** Adds to each source a thunk for each statement that it sends, and gives those statements. */
function plant(sources, checker) {
  const calls = sources.flatMap((source) => source.nodes.filter(isCall).map((call) => ({ source, call })));
  const callersOf = (source, fn) =>
    calls.filter(
      (each) =>
        each.call.expression.text === nameOf(fn) &&
        (each.source === source ||
          new RegExp(`import {[^}]*\\b${nameOf(fn)}\\b`).test(each.source.file.text)),
    );

  function thunk(source, node) {
    const locals = new Map();
    function define(declared) {
      const name = declared.name.text;
      if (locals.has(name)) return;
      locals.set(name, "");
      const type = checker.getTypeAtLocation(declared.name);
      const initializer = initializerOf(declared);
      const parameter = parameterOf(declared);
      let value = sampleOf(checker, type);
      if (initializer) {
        source.localsOf(initializer).forEach(define);
        value = `probe.attempt(() => (${source.textOf(initializer)}), ${value})`;
      } else if (parameter && /^Sql\b/.test(checker.typeToString(type))) {
        const at = [...parameter.parent.parameters].indexOf(parameter);
        const given = callersOf(source, parameter.parent).filter(({ call }) => call.arguments[at]);
        const ids = given.map((each) => thunk(each.source, each.call.arguments[at]));
        value = `probe.thunks[probe.pick(${JSON.stringify(ids)})]()${parameter === declared ? "" : `.${name}`}`;
      }
      // Set anew, so that it comes after what it reads.
      locals.delete(name);
      locals.set(name, `const ${name} = ${value};`);
    }
    source.localsOf(node).forEach(define);
    const id = `${source.placeOf(node)}:${node.pos}`;
    const body = `${[...locals.values()].join("\n")} return (${source.textOf(node)});`;
    source.thunks.push(`probe.thunks[${JSON.stringify(id)}] = () => { ${body} };`);
    return id;
  }

  // Only the callers of a generic function, such as `listPage`, know its row type.
  function sitesOf({ source, call }) {
    const generic = genericAround(call);
    return generic && /<.*\bRow\b/.test(source.textOf(generic).split("(")[0])
      ? callersOf(source, generic).flatMap(sitesOf)
      : [{ source, call }];
  }
  const sends = ({ call: { expression: callee } }) =>
    ["rows", "run"].includes(callee.name?.text) && isDb(checker.getTypeAtLocation(callee.expression));
  return calls
    .filter(sends)
    .flatMap(sitesOf)
    .map(({ source, call }) => ({
      id: thunk(source, call),
      place: relative(packagePath(), source.placeOf(call)),
      fields: fieldsOf(checker, call),
    }));
}

async function load(sources) {
  mkdirSync(packagePath(".cache"), { recursive: true });
  const folder = mkdtempSync(packagePath(".cache", "statements-"));
  const edited = new Map(sources.map((source) => [join(source.file.fileName), source]));
  const onLoad = ({ path }) => {
    const source = edited.get(path);
    return source && { loader: "ts", contents: [source.textOf(source.file), ...source.thunks].join("\n") };
  };
  const planted = [...edited].filter(([, source]) => source.thunks.length > 0);
  await build({
    stdin: {
      contents: planted.map(([path]) => `import ${JSON.stringify(path)};`).join(""),
      resolveDir: folder,
    },
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    outfile: join(folder, "all.mjs"),
    plugins: [{ name: "thunks", setup: (plugin) => plugin.onLoad({ filter: /\.ts$/ }, onLoad) }],
  });
  await import(join(folder, "all.mjs")).finally(() => rmSync(folder, { recursive: true }));
}

async function textsOf(probe, id) {
  const texts = new Set();
  let failure;
  const record = async (statement) => texts.add(compile(statement).text) && [];
  probe.db = { rows: record, run: record };
  for (probe.turn = 0; probe.turn < TURNS; probe.turn++) {
    probe.everything = probe.turn === 0;
    try {
      await probe.thunks[id]();
    } catch (error) {
      // A turn may give a variable a value that the code before had ruled out.
      failure = error;
    }
  }
  if (texts.size > 0) return { texts: [...texts] };
  return { texts: [], error: `it could not be built outside its function (${failure?.message})` };
}

/**
 * Every raw statement in the files that `wanted` accepts: its `place`, the `texts` that it can have, and the `fields`
 * of its row type. The compiler finds each call of `db.rows` or `db.run`, and that call is then run alone, on a
 * database that only listens and with made-up values for the variables around it.
 */
export async function findStatements(wanted) {
  const api = new API({ cwd: packagePath() });
  const probe = {
    thunks: {},
    pick: (choices) => choices[probe.turn % choices.length],
    attempt(read, otherwise) {
      try {
        return read();
      } catch {
        return otherwise;
      }
    },
  };
  try {
    const [{ program, checker }] = api
      .createSnapshot({ openProjects: [packagePath("tsconfig.json")] })
      .getProjects();
    const sources = program
      .getRootFileNames()
      .filter((name) => wanted(relative(packagePath(), name).replaceAll("\\", "/")))
      .map((name) => new Source(program.getSourceFile(name), checker));
    const statements = plant(sources, checker);
    globalThis.probe = probe;
    await load(sources);
    for (const statement of statements) Object.assign(statement, await textsOf(probe, statement.id));
    return statements;
  } finally {
    delete globalThis.probe;
    api.close();
  }
}
