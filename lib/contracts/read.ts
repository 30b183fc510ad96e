import { parse as parseYaml } from "yaml";
import { isObject, type Json, parseJson } from "../calls/json.ts";
import { programName } from "../calls/quote.ts";
import { isSanchoError, messageOf, SanchoError } from "../errors.ts";
import type { Contract } from "../runtime/contract.ts";
import { contractSchema, describeIssues } from "../runtime/schema.ts";
import { textOf } from "../text.ts";
import { combineFragments } from "./combine.ts";
import { operationContract, readFunctions } from "./functions.ts";
import { readGraphql } from "./graphql.ts";
import { contractOfPages } from "./help/contract.ts";
import { type HelpPage, readHelpPage } from "./help/page.ts";
import { readOpenApi } from "./openapi.ts";

interface ContractFile {
  name: string;
  text: string;
}

const SDL = /^(extend )?(schema|(type|input|enum|interface) \w+[^\n{]{0,200})\s?\{/m;
const YAML = /^["']?(openapi|swagger|form|tools|\$schema|properties)["']?:/m;
const KINDS =
  "help text, an MCP tool list, a function list, JSON Schema, OpenAPI, GraphQL SDL or a Sancho contract";

const stem = (name: string): string => programName(name).replace(/(\.schema)?\.\w+$/, "");

/** Runs a reader, and names the file in whatever it throws. */
function naming<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (isSanchoError(error)) throw error;
    const cause = messageOf(error).split("\n")[0]?.replace(/[.:]$/, "");
    throw new SanchoError("invalid", `${name} cannot be read as a contract: ${cause}.`, { cause: error });
  }
}

function documentsOf(text: string): Json[] | null {
  if (!/^(\{|\[\s*[{\]])/.test(text.trimStart())) return YAML.test(text) ? [parseYaml(text) as Json] : null;
  const lines = text.trim().split("\n");
  if (parseJson(lines[0] ?? "") === undefined) return [JSON.parse(text) as Json];
  return lines.flatMap((line, at) => {
    const value = line.trim() === "" ? [] : parseJson(line);
    if (value === undefined) throw new Error(`line ${at + 1} is not valid JSON`);
    return value;
  });
}

function readDocuments(name: string, documents: Json[]): Contract {
  const [first] = documents;
  if (isObject(first) && ("openapi" in first || "swagger" in first)) return readOpenApi(first);
  if (isObject(first) && ("form" in first || "commands" in first)) {
    const draft = contractSchema.safeParse(first);
    if (!draft.success) throw new Error(describeIssues(draft.error));
    return draft.data;
  }
  const functions = readFunctions(documents);
  if (functions) return functions;
  if (
    !isObject(first) ||
    !["$schema", "properties", "$ref", "allOf", "oneOf", "anyOf"].some((key) => key in first)
  ) {
    throw new Error(`it is not ${KINDS}`);
  }
  const title = typeof first.title === "string" && /^[\w.-]+$/.test(first.title) ? first.title : stem(name);
  return operationContract(title, { inputSchema: first, description: first.description ?? null });
}

/** Reads a tool's contract from files of any supported kind, each recognised by its content. `complete` vouches for hand-written help. */
export function readContract(tool: string, files: ContractFile[], complete = false): Contract {
  const contracts: Contract[] = [];
  const pages: HelpPage[] = [];
  const schemas: ContractFile[] = [];
  for (const { name, text: raw } of files) {
    // A client of the API sends a file's text as it read it, byte order mark and all.
    const text = textOf(Buffer.from(raw));
    naming(name, () => {
      if (text.trim() === "") throw new Error("it is empty");
      const helps = /^ ?usage\b/im.test(text.slice(0, 2000)) && !/^(openapi|swagger|form):/m.test(text);
      if (!helps && SDL.test(text) && !/^(openapi|swagger):/m.test(text)) return schemas.push({ name, text });
      const documents = helps ? null : documentsOf(text);
      const contract = documents && readDocuments(name, documents);
      if (contract?.commands.length === 0) throw new Error("it describes no command");
      if (contract) return contracts.push(contract);
      const page = readHelpPage(text, { tool, path: stem(name).split("__").slice(1), whole: true, complete });
      if (!page) throw new Error(`it is not ${KINDS}`);
      return pages.push(page);
    });
  }
  const names = (list: ContractFile[]): string => list.map((file) => file.name).join(", ");
  if (pages.length > 0) contracts.push(contractOfPages(pages));
  if (schemas.length > 0) {
    contracts.push(naming(names(schemas), () => readGraphql(schemas.map((file) => file.text).join("\n"))));
  }
  const forms = [...new Set(contracts.map((contract) => contract.form))];
  if (forms.length === 0) throw new SanchoError("usage", "A contract needs at least one file.");
  if (forms.length > 1) {
    throw new SanchoError(
      "invalid",
      `${names(files)} describe different forms of call (${forms.join(", ")}), and one tool has one.`,
    );
  }
  return combineFragments(contracts);
}
