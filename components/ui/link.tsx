"use client";

import NextLink from "next/link";
import { useSearchParams } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { keepFilter } from "./href.ts";

type LinkProps = Omit<ComponentProps<typeof NextLink>, "href"> & { href: string };

/** Carries the tool, project, model and period along, unless `href` sets them. Add `className="link"` in prose. */
export function Link({ href, prefetch = false, ...rest }: LinkProps): ReactNode {
  return <NextLink href={keepFilter(href, useSearchParams())} prefetch={prefetch} {...rest} />;
}
