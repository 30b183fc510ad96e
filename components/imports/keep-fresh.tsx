"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

const EVERY_MS = 1500;

/** Reloads the page's data for as long as it is mounted, one request at a time. */
export function KeepFresh(): null {
  const router = useRouter();
  const [loading, start] = useTransition();
  useEffect(() => {
    if (loading) return;
    const timer = setTimeout(() => start(() => router.refresh()), EVERY_MS);
    return () => clearTimeout(timer);
  }, [loading, router]);
  return null;
}
