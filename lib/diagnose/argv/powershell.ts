import { WHOLE_SHELL } from "../../runtime/rule.ts";
import type { Finding } from "../finding.ts";
import { shorten } from "../text.ts";
import type { Complaint, Says } from "./complaint.ts";
import { GROUNDS } from "./ground.ts";
import type { Run } from "./parsers.ts";
import { absentProgram, brokenLine } from "./shells.ts";

// Windows PowerShell words its errors in the system's language, and ends each with an id that never changes.
// PowerShell 7 prints no id, and only English.

const ERROR_ID = /^\s*\+ FullyQualifiedErrorId : (\w+)/;

/** POSIX syntax that PowerShell lacks, by its cause: what PowerShell prints for it, and what the line then holds. */
export const POSIX_SYNTAX = new Map([
  ["&&", { cues: ["InvalidEndOfLine"], mark: /&&|\|\|/ }],
  [
    "<",
    {
      cues: [
        ...["RedirectionNotSupported", "MissingFileSpecification"],
        ...["operator is reserved for future use", "Missing file specification after redirection"],
      ],
      mark: /</,
    },
  ],
  [
    "if or for",
    {
      cues: ["MissingOpenParenthesis", "Missing '(' after 'if'", "Missing opening '(' after keyword"],
      mark: /[;\n]\s*(then|do)\s/,
    },
  ],
]);

export const POWERSHELL_ERRORS = [ERROR_ID, /^ParserError:/];

const BINDING: Record<string, Says> = {
  NamedParameterNotFound: "unknown_flag",
  AmbiguousParameter: "unknown_flag",
  PositionalParameterNotFound: "stray",
  MissingArgument: "missing_value",
  MissingMandatoryParameter: "missing_flag",
  CannotConvertArgumentNoMessage: "bad_value",
  ParameterArgumentTransformationError: "bad_value",
  ParameterArgumentValidationError: "bad_value",
};

/** One error as it is printed. */
interface Report {
  id: string;
  index: number;
  /** Its sentences, whatever their language. */
  message: string;
  /** The caller's code, as it quotes it. */
  code: string;
  category: string;
  error: string;
}

const MAX_REPORT = 14;

function reportAt(lines: readonly string[], index: number): Report[] {
  const line = lines[index] ?? "";
  if (line.startsWith("ParserError:")) {
    const [, code = "", , message = ""] = lines
      .slice(index + 1, index + 5)
      .map((one) => one.replace(/^.*?\|\s*/, ""));
    return [{ id: "", index, message, code, category: line, error: message }];
  }
  const id = ERROR_ID.exec(line)?.[1];
  if (!id) return [];
  const before = lines.slice(Math.max(0, index - MAX_REPORT), index);
  const own = before.slice(before.findLastIndex((one) => ERROR_ID.test(one)) + 1);
  const quote = own.findIndex((one) => one.startsWith("+ "));
  // The line above the quotation gives the position.
  const sentences = own.filter((one, at) => at !== quote - 1 && /^[^+\s]/.test(one));
  const category = own.find((one) => one.includes("CategoryInfo")) ?? "";
  const code = own[quote]?.slice(2).replace(/^ ?\.\.\. | \.\.\.$/g, "") ?? "";
  // Only its category names an absent program alike in every language.
  const named = id === "CommandNotFoundException" ? [category.trim()] : [];
  const error = [shorten(sentences.join("\n")), ...named, line.trim()].join("\n");
  return [{ id, index, message: sentences.join(" "), code, category, error }];
}

function bindingFindings({ id, message, index, error }: Report, { invocations, lines }: Run): Finding[] {
  const says = BINDING[id];
  if (!says) return [];
  const lowered = message.toLowerCase().replace(/\s?['"„«»「」]\s?/g, "'");
  const isQuoted = (word: string): boolean => lowered.includes(`'${word.toLowerCase()}'`);
  for (const invocation of invocations) {
    const words = invocation.argv.slice(1);
    const flag = words.find((word) => word.startsWith("-") && isQuoted(word.slice(1)));
    const value = words.findLast(isQuoted);
    const holes = {
      name: says === "stray" ? value : says === "missing_flag" ? /(\w+)\W*$/.exec(message)?.[1] : flag,
      value: says === "bad_value" ? value : undefined,
      type: /System\.(Int|Double|Bool)/.exec(message)?.[1],
    };
    const complaint: Complaint = { ...holes, says, text: message, speaker: [], lines, index };
    const faults = (holes.name ?? holes.value) ? GROUNDS[says](complaint, invocation, undefined) : [];
    if (faults.length > 0) return faults.map((fault) => ({ ...fault, invocation, error }));
  }
  return [];
}

function findingsIn(report: Report, run: Run): Finding[] {
  const { id, category, error } = report;
  if (id === "CommandNotFoundException")
    return absentProgram(run, /\((.+):String\)/.exec(category)?.[1] ?? "", error);
  if (!category.includes("ParserError")) {
    // With several programs, only the quoted code tells whose argument is missing.
    const invocations = run.invocations.filter(({ argv: [program = ""] }) => report.code.includes(program));
    return bindingFindings(
      report,
      invocations.length > 0 ? { ...run, invocations: invocations.toReversed() } : run,
    );
  }
  const posix = [...POSIX_SYNTAX].find(
    ([, { cues, mark }]) => mark.test(run.text) && cues.some((cue) => error.includes(cue)),
  );
  const shell = { tool: WHOLE_SHELL, argv: [WHOLE_SHELL], expanding: [] };
  if (posix) return [{ kind: "escaping", token: null, cause: posix[0], invocation: shell, error }];
  const unclosed = id === "TerminatorExpectedAtEndOfString" || error.includes("missing the terminator");
  return brokenLine(run, unclosed ? "unbalanced quote" : "syntax", 0).map((finding) => ({
    ...finding,
    error,
  }));
}

/** What PowerShell refused in the caller's own line, and not in a script that the line ran. */
export function powerShellFindings(run: Run): Finding[] {
  const reports = run.lines.flatMap((_, index) => reportAt(run.lines, index));
  const own = reports.filter(({ code }) => code !== "" && run.text.includes(code.trim()));
  // A line that does not parse is not run, and its further errors follow from the first.
  const broken = own.find(({ category }) => category.includes("ParserError"));
  return (broken ? (run.failed ? [broken] : []) : own).flatMap((report) => findingsIn(report, run));
}
