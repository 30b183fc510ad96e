import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo.tsx";

export default function EntranceLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh w-full max-w-sm flex-col gap-5 px-4 pt-[16vh] pb-10">
      <p className="flex items-center justify-center gap-2 font-semibold text-lg tracking-tight">
        <Logo size={26} /> Sancho
      </p>
      <div className="flex flex-col gap-4 rounded-lg border bg-panel p-6">{children}</div>
    </main>
  );
}
