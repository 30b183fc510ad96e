"use client";

import type { ReactNode } from "react";
import PageError, { type PageErrorProps } from "./(dashboard)/error.tsx";

export default function RootError(props: PageErrorProps): ReactNode {
  return (
    <main>
      <PageError {...props} />
    </main>
  );
}
