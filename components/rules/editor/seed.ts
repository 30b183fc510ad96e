import { parseJson } from "@/lib/calls/json.ts";
import type { PatternView } from "@/lib/queries/pattern-views.ts";
import { joinPath } from "@/lib/rules/paths.ts";
import { BLANK_FORM, type RuleForm } from "./form.ts";
import { toValue } from "./value.ts";

type Seed = Pick<PatternView, "tool" | "form" | "kind" | "command" | "param" | "token" | "replacement">;

function answer({ form, kind, command, param, ...words }: Seed): Partial<RuleForm> {
  const token = words.token ?? "";
  const replacement = words.replacement ?? "";
  switch (kind) {
    case "unknown_flag":
    case "unknown_param":
      // `--json` became `--output json`: more than a new name.
      if (form === "argv" && replacement.includes(" "))
        return { type: "reshape", from: token, to: replacement };
      return { type: "alias", from: token, to: replacement, param: token };
    case "unknown_command":
    case "unknown_tool": {
      const parent = form === "argv" ? command : "";
      const of = kind === "unknown_tool" && form === "argv" ? "tool" : "command";
      const to = replacement && joinPath(parent, replacement);
      return { type: "alias", of, command: "", from: joinPath(parent, token), to };
    }
    case "invalid_value": {
      const typed = form === "argv" ? undefined : parseJson(replacement);
      const target = typeof typed === "number" || typeof typed === "boolean" ? typed : replacement;
      return { type: "normalize", mappings: toValue({ [token]: target }), values: [token] };
    }
    case "wrong_type":
      return { type: "coerce" };
    case "missing_required":
      return { type: "default", param: param || token };
    case "unexpected_argument":
      return { type: "reshape" };
    case "escaping":
      return { type: "quote" };
    case "other":
      return { type: "hint", contains: token };
  }
}

/** The likeliest kind of rule for a pattern, with all that the pattern can tell filled in. */
export function seedForm(pattern: Seed): RuleForm {
  const { tool, command, param, form } = pattern;
  return { ...BLANK_FORM, tool, command, param, jsonTemplates: form !== "argv", ...answer(pattern) };
}
