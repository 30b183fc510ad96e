import type { ReactNode } from "react";
import type { Param, Shape } from "@/lib/runtime/contract.ts";
import { Badge } from "../ui/badge.tsx";
import { plainText } from "../ui/format.ts";

const DEEPEST = 3;

function typeOf({ values, items, ref, type }: Shape): string {
  if (values) return values.map(String).join(" | ");
  return items ? `list of ${typeOf(items) || "anything"}` : (ref ?? type ?? "");
}

/** Nested fields by their dotted paths, as rules name them. */
function flatten(params: Param[], prefix = "", depth = 1): Param[] {
  return params.flatMap((param) => {
    const name = prefix + param.name;
    const fields = depth < DEEPEST ? (param.fields ?? param.items?.fields ?? []) : [];
    return [{ ...param, name }, ...flatten(fields, `${name}${param.fields ? "." : ".*."}`, depth + 1)];
  });
}

export function ParamList({ params }: { params: Param[] }): ReactNode {
  return (
    <dl className="grid gap-x-6 text-xs leading-5 sm:grid-cols-[fit-content(40%)_1fr] sm:gap-y-1.5">
      {flatten(params).map((param) => (
        <div key={`${param.name} ${param.position} ${param.in}`} className="contents">
          <dt className="wrap-anywhere font-mono max-sm:mt-2">
            {plainText([param.name, ...(param.aliases ?? [])].join(", "))}{" "}
            {param.position !== undefined && <Badge>argument {param.position + 1}</Badge>}{" "}
            {param.required && <Badge tone="warn">required</Badge>}
          </dt>
          <dd className="wrap-anywhere line-clamp-3 text-muted">
            {typeOf(param) && <span className="mr-2 font-mono text-accent">{plainText(typeOf(param))}</span>}
            {plainText(param.summary ?? "")}
          </dd>
        </div>
      ))}
    </dl>
  );
}
