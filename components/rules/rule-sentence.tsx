import type { ReactNode } from "react";
import { asText } from "@/lib/calls/json.ts";
import { describeRule, showTemplate } from "@/lib/rules/describe.ts";
import type { RuleBody } from "@/lib/runtime/rule.ts";
import { Code } from "../ui/code.tsx";
import { plainText } from "../ui/format.ts";

function Words({ words }: { words: string[] }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1.5">
      {[...new Set(words)].map((word) => (
        <Code key={word}>{word}</Code>
      ))}
    </span>
  );
}

/** What the sentence leaves out, and an architect must read before approving. */
function details(body: RuleBody): ReactNode {
  switch (body.type) {
    case "reject":
      return plainText(
        body.choices?.length ? `${body.message} Choices: ${body.choices.join(", ")}.` : body.message,
      );
    case "hint":
      return plainText(body.advice);
    case "alias":
    case "reshape": {
      const all = [body.from, ...(body.also ?? [])].map(showTemplate);
      return all.length > 3 && <Words words={all} />;
    }
    case "normalize": {
      const pairs = Object.entries(body.values);
      return pairs.length > 3 && <Words words={pairs.map(([from, to]) => `${from} → ${asText(to)}`)} />;
    }
    default:
      return null;
  }
}

/** The tool's own words in a rule, which its sentence sets in monospace. */
function namesIn(body: RuleBody): string[] {
  const { from, to, param, path, value, values }: Record<string, unknown> = { ...body };
  const listed = Array.isArray(values) ? values : Object.entries(values ?? {}).flat();
  const names = [
    [body.tool, body.command].filter(Boolean).join(" "),
    from,
    ...("also" in body ? (body.also ?? []) : []),
    body.type !== "coerce" && to,
    param,
    path,
    value,
    ...listed,
    ...(body.type === "trim" ? body.paths : []),
  ];
  return names
    .flatMap((name) => (name && typeof name !== "object" ? plainText(String(name)) : []))
    .sort((a, b) => b.length - a.length);
}

function sentence(body: RuleBody): ReactNode {
  const names = namesIn(body).map((name) => name.replace(/[^\w ]/g, "\\$&"));
  const parts = plainText(describeRule(body)).split(new RegExp(`(?<= )(${names.join("|")})(?=[ ,]|\\.$)`));
  return [...parts.entries()].map(([at, part]) =>
    at % 2 === 0 ? (
      part
    ) : (
      <Code key={at} className="inline-block font-medium leading-5">
        {part}
      </Code>
    ),
  );
}

/** A rule in plain words. */
export function RuleSentence({ body }: { body: RuleBody }): ReactNode {
  const more = details(body);
  return (
    <div className="wrap-anywhere min-w-0">
      <p className="text-base leading-7 [font-variant-ligatures:none]">{sentence(body)}</p>
      {more && (
        <p className="mt-1.5 whitespace-pre-wrap border-line-strong border-l-2 pl-2.5 text-muted [font-variant-ligatures:none]">
          {more}
        </p>
      )}
      {body.silent && <p className="mt-1 text-muted text-xs">Silent: the caller is not told.</p>}
    </div>
  );
}
