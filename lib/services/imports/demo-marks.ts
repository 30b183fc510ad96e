export const DEMO_LABEL = "Demo (model-generated)";
export const DEMO_DECISIONS = "Demo decisions (model-generated)";
export const DEMO_ACTOR = { id: "demo", name: "Demo" };
export const DEMO_TOOL = "tracker";

/** The label of the decisions' import ends in a date. */
export const isDemoLabel = (label: string): boolean =>
  label === DEMO_LABEL || label.startsWith(`${DEMO_DECISIONS}, `);
