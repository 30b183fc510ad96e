import { isRoute } from "../calls/requests/http.ts";
import type { Contract } from "./contract.ts";
import { ADAPTERS, type Adapter } from "./record.ts";
import { type RuleBody, WHOLE_SHELL } from "./rule.ts";

type Form = Contract["form"];

interface Limit {
  adapters: readonly Adapter[];
  applies: (rule: RuleBody, form: Form) => boolean;
  reason: string;
}

/** On a program, the rule acts only on a shell line as written, which only a hook sees. */
export const needsLine = (rule: RuleBody): boolean =>
  rule.type === "quote" || (rule.type === "reject" && (rule.expansion || /`|\$\(/.test(rule.contains ?? "")));

function takesOtherForm(rule: RuleBody, form: Form): boolean {
  return rule.type === "reshape" && (typeof rule.from === "string") !== (form === "argv");
}

function renamesOperation(rule: RuleBody): boolean {
  if (rule.type === "alias") return rule.of !== "param";
  if (rule.type !== "reshape" || typeof rule.from === "string" || typeof rule.to === "string") return false;
  return rule.to.name !== undefined && rule.to.name !== (rule.from.name ?? rule.command);
}

/** What each adapter cannot do. The first limit that applies is the reason given. */
const LIMITS: readonly Limit[] = [
  {
    adapters: ADAPTERS,
    applies: (rule) => rule.tool === WHOLE_SHELL && rule.type !== "hint",
    reason: "Only a hint can serve a whole shell.",
  },
  {
    adapters: ["library", "wrapper", "proxy"],
    applies: (rule) => rule.tool === WHOLE_SHELL,
    reason: "Only a hook sees what the shell itself prints.",
  },
  {
    adapters: ADAPTERS,
    applies: (rule, form) => rule.type === "trim" && form !== "json",
    reason: "Only an MCP tool's result is trimmed.",
  },
  { adapters: ["hook"], applies: (rule) => rule.type === "trim", reason: "A hook does not change a result." },
  {
    adapters: ADAPTERS,
    applies: takesOtherForm,
    reason: "The template is written for another form of call.",
  },
  {
    adapters: ADAPTERS,
    applies: (rule, form) =>
      (rule.type === "quote" || (rule.type === "reject" && !!rule.expansion)) && form !== "argv",
    reason: "Only a shell line has quoting.",
  },
  {
    adapters: ["wrapper"],
    applies: (rule, form) => form !== "argv" && (form !== "http" || rule.type === "retry"),
    reason: "The wrapper only runs programs.",
  },
  {
    adapters: ["proxy"],
    applies: (_, form) => form === "argv",
    reason: "A proxy only sees calls to a server.",
  },
  {
    adapters: ["proxy"],
    applies: (rule, form) => rule.type === "retry" && form === "graphql",
    reason: "A GraphQL request may hold several operations, so the proxy repeats none.",
  },
  {
    adapters: ["library", "wrapper"],
    applies: (rule) => rule.type === "quote",
    reason: "The shell has already read the line when the program starts.",
  },
  {
    adapters: ["library", "wrapper"],
    applies: (rule, form) => form === "argv" && needsLine(rule),
    reason: "The shell has already run the substitution when the program starts.",
  },
  {
    adapters: ["library"],
    applies: (rule, form) => form === "argv" && rule.type === "alias" && rule.of === "tool",
    reason: "A program that is called by another name never starts.",
  },
  {
    adapters: ["library"],
    applies: (rule, form) => rule.type === "retry" && (form === "argv" || form === "graphql"),
    reason: "The library sits before the program's parser or the GraphQL server, and does not run the call.",
  },
  { adapters: ["hook"], applies: (rule) => rule.type === "retry", reason: "A hook cannot run a call again." },
];

/** With no contract, only a rule's route shows that a server is called over HTTP. */
export const formUnder = (rules: readonly RuleBody[], form: Form): Form =>
  form === "json" && rules.some(({ command = "" }) => isRoute(command)) ? "http" : form;

/** Why the adapter cannot enforce the rule on a tool of this form; null when it can. */
export function whyNotEnforced(rule: RuleBody, form: Form, adapter: Adapter): string | null {
  return (
    LIMITS.find((limit) => limit.adapters.includes(adapter) && limit.applies(rule, formUnder([rule], form)))
      ?.reason ?? null
  );
}

export function enforcers(rule: RuleBody, form: Form): Adapter[] {
  return ADAPTERS.filter((adapter) => whyNotEnforced(rule, form, adapter) === null);
}

/** What may still keep a rule from acting in an adapter that can enforce it; null when nothing does. */
export function enforcementCaveat(rule: RuleBody, form: Form, adapter: Adapter): string | null {
  const mendsInput = !["reject", "hint", "retry", "trim"].includes(rule.type);
  if (form === "argv" || whyNotEnforced(rule, form, adapter) !== null) return null;
  if (formUnder([rule], form) === "http") {
    const sees =
      "It sees only the requests that curl, wget or gh api make to a host that is one of the tool's names.";
    return adapter === "hook" || adapter === "wrapper" ? sees : null;
  }
  if (!mendsInput && adapter !== "hook") return null;
  if (adapter === "hook" && renamesOperation(rule)) {
    return "A hook cannot change which tool is called, so it refuses with the corrected call.";
  }
  if (adapter === "hook")
    return "A harness may refuse input that breaks the tool's schema before any hook runs.";
  return adapter === "proxy" && form === "json"
    ? "A client that validates first needs the proxy to widen its schemas."
    : null;
}
