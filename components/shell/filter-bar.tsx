"use client";

import { LoaderCircle, X } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import { FILTER_KEYS, type FilterKey, parseFilter } from "@/lib/queries/filter.ts";
import type { FilterChoices } from "@/lib/queries/filter-choices.ts";
import { ANY_TRIAL, NO_TRIAL, trialOfProject } from "@/lib/trials/runs.ts";
import { Button } from "../ui/button.tsx";
import { formatDays, shortProject } from "../ui/format.ts";
import { type Choice, Picker } from "../ui/picker.tsx";
import { useUrlState } from "../ui/use-url-state.ts";

export const FilterChoicesContext = createContext<FilterChoices>({
  tools: [],
  projects: [],
  folders: [],
  models: [],
});

const PERIODS: Choice[] = [
  { value: "1d", label: "Today" },
  { value: "7d", label: "Last 7 days" },
  { value: "30d", label: "Last 30 days" },
  { value: "90d", label: "Last 90 days" },
  { value: "365d", label: "Last 12 months" },
  { value: "undated", label: "Undated" },
];

/** The usual periods, and the one that a chart's bar linked to. */
function periodChoices(period: string | null): Choice[] {
  const { days } = parseFilter({ period: period ?? undefined });
  if (!period || !days || PERIODS.some((choice) => choice.value === period)) return PERIODS;
  return [{ value: period, label: formatDays(days.from, days.to) }, ...PERIODS];
}

const trialChoices = (projects: string[]): Choice[] => [
  { value: NO_TRIAL, label: "Without trials" },
  { value: ANY_TRIAL, label: "Trials only" },
  ...projects.filter(trialOfProject).map((value) => ({ value, label: `Trial ${trialOfProject(value)}` })),
];

export function FilterBar({ only = FILTER_KEYS }: { only?: readonly FilterKey[] }): ReactNode {
  const { tools, projects, models } = use(FilterChoicesContext);
  const { params, set, pending } = useUrlState();
  const period = params.get("period");
  const invalid = period && !parseFilter({ period }).days;
  // Trials are told by their project, and get a picker of their own.
  const trial = trialOfProject(params.get("project"));
  const chosen = (key: FilterKey): string | null =>
    (key === "period" && invalid) || (key === "project" && trial) ? null : params.get(key);
  const pickers = {
    tool: { label: "Tool", all: "All tools", choices: tools },
    project: {
      label: "Project",
      all: "All projects",
      choices: projects.flatMap((value) =>
        trialOfProject(value) ? [] : { value, label: shortProject(value) },
      ),
    },
    model: { label: "Model", all: "All models", choices: models },
    period: { label: "Period", all: "All time", choices: periodChoices(period) },
  };
  return (
    <fieldset
      aria-label="Filters"
      className="flex min-w-0 flex-wrap items-center gap-1.5 max-md:order-last max-md:w-full"
    >
      {only.map((key) => (
        <Picker key={key} {...pickers[key]} value={chosen(key)} onChange={(value) => set({ [key]: value })} />
      ))}
      {only.includes("project") && (trial || projects.some(trialOfProject)) && (
        <Picker
          label="Trials"
          all="With trials"
          value={trial && params.get("project")}
          choices={trialChoices(projects)}
          onChange={(project) => set({ project })}
        />
      )}
      {invalid && only.includes("period") && (
        <span role="status" className="max-w-72 truncate text-warn text-xs">
          Ignored: “{period}” is no period
        </span>
      )}
      {only.some((key) => params.get(key)) && (
        <Button
          size="sm"
          variant="ghost"
          onClick={() => set(Object.fromEntries(FILTER_KEYS.map((key) => [key, null])))}
        >
          <X className="size-3" /> Clear
        </Button>
      )}
      {pending && <LoaderCircle className="animate-spin text-muted" />}
    </fieldset>
  );
}
