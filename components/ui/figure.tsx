import type { ComponentProps, ReactNode } from "react";
import { FIGURES, type FigureName, formatFigure } from "./figures.ts";
import { Estimate, Stat } from "./stat.tsx";

interface FigureProps {
  name: FigureName;
  value: number;
  estimated?: boolean;
  /** "3 retries", and not "3". */
  noun?: boolean;
}

/** A defined figure. It must equal the rows that the link around it opens, and a test follows each such link. */
export function Figure({ name, value, estimated = false, noun }: FigureProps): ReactNode {
  return (
    <Estimate when={estimated}>
      <data value={value} data-figure={name} title={FIGURES[name].meaning}>
        {formatFigure(name, value, noun)}
      </data>
    </Estimate>
  );
}

type FigureStatProps = FigureProps & Pick<ComponentProps<typeof Stat>, "href" | "aside">;

/** A figure in a `StatRow`, above its definition. */
export function FigureStat({ href, aside, ...figure }: FigureStatProps): ReactNode {
  const { label, meaning } = FIGURES[figure.name];
  return (
    <Stat
      label={label}
      value={<Figure {...figure} />}
      aside={aside && <span className="text-muted text-xs">{aside}</span>}
      note={meaning}
      href={href}
    />
  );
}

/** The definitions of the figures in a table or a panel. */
export function Definitions({ names }: { names: FigureName[] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <dl aria-label="Definitions" className="flex flex-wrap gap-x-4 gap-y-0.5 text-muted text-xs">
      {names.map((name) => (
        <div key={name}>
          <dt className="inline font-medium">{FIGURES[name].label}:</dt>{" "}
          <dd className="inline">{FIGURES[name].meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

/** In place of a figure that does not apply. */
export const NONE = <span className="text-muted">–</span>;
