"use client";

import { LoaderCircle } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { api } from "@/lib/api/client.ts";
import { NO_WORKER } from "@/lib/errors.ts";
import { refresh } from "../ui/refresh.tsx";

const POLL_MS = 700;

/** Mounted while the server has logs to diagnose. It brings the page up to date when that is done. */
export function Activity(): ReactNode {
  const [unattended, setUnattended] = useState(false);
  useEffect(() => {
    let mounted = true;
    const poll = async (): Promise<void> => {
      const status = await api("GET /status", {}).catch(() => null);
      if (!mounted) return;
      setUnattended(status?.unattended === true);
      if (status && !status.pendingSince) refresh();
      timer = setTimeout(poll, status?.pendingSince ? POLL_MS : 4 * POLL_MS);
    };
    let timer = setTimeout(poll, POLL_MS / 2);
    return () => {
      mounted = false;
      clearTimeout(timer);
    };
  }, []);
  if (unattended)
    return (
      <p title={NO_WORKER} className="px-2 text-warn text-xs leading-7">
        No worker is running
      </p>
    );
  return (
    <p className="flex h-7 items-center gap-2 px-2 text-muted text-xs">
      <LoaderCircle className="animate-spin" /> Updating the catalog…
    </p>
  );
}
