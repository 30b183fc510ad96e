import type { ReactNode } from "react";
import { describeRule } from "@/lib/rules/describe.ts";
import { asText } from "@/lib/runtime/holes.ts";
import type { RuleBody } from "@/lib/runtime/rule.ts";
import { Code } from "../ui/code.tsx";
import { plainText } from "../ui/format.ts";

/** What the sentence leaves out, and an architect must read before approving. */
function details(body: RuleBody): ReactNode {
  switch (body.type) {
    case "reject":
      return plainText(
        body.choices?.length ? `${body.message} Choices: ${body.choices.join(", ")}.` : body.message,
      );
    case "hint":
      return plainText(body.advice);
    case "normalize": {
      const pairs = Object.entries(body.values);
      return (
        pairs.length > 3 && (
          <span className="flex flex-wrap gap-1.5">
            {pairs.map(([from, to]) => (
              <Code key={from}>{`${from} → ${asText(to)}`}</Code>
            ))}
          </span>
        )
      );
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
    body.type !== "coerce" && to,
    param,
    path,
    value,
    ...listed,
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
