import type { Check } from "../services/checks.ts";

/** What a check found, before it is given its name. */
export type Finding = Pick<Check, "status" | "detail">;

export const ok = (detail: string): Finding => ({ status: "ok", detail });
export const warn = (detail: string): Finding => ({ status: "warn", detail });
export const fail = (detail: string): Finding => ({ status: "fail", detail });
