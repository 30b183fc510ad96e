import type { ReactNode } from "react";
import NotFound from "./(dashboard)/not-found.tsx";

export default function RootNotFound(): ReactNode {
  return (
    <main>
      <NotFound />
    </main>
  );
}
