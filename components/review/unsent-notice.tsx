"use client";

import { CloudOff } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import { Button } from "../ui/button.tsx";
import { Reason } from "../ui/failure.tsx";
import { stalled, unsent } from "./outbox.ts";

/** On every page, since the changes go on waiting when the review screen is left. */
export function UnsentNotice(): ReactNode {
  const stall = stalled.use();
  const count = unsent.use();
  if (!stall) return null;
  return (
    <div
      role="alert"
      className="floating fixed inset-x-4 top-4 z-60 mx-auto flex max-w-xl items-center gap-2 py-1.5 pr-1.5 pl-3"
    >
      <CloudOff className="text-warn" />
      <p className="wrap-anywhere min-w-0 flex-1 py-1">
        <span className="font-medium">{plural(count, "change")} not saved yet.</span>{" "}
        <Reason error={stall.error} /> Keep this tab open: it goes on trying.
      </p>
      <Button size="sm" onClick={() => stall.retry()}>
        Try now
      </Button>
    </div>
  );
}
