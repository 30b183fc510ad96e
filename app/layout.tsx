import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { parseTheme, THEME_COOKIE } from "@/components/shell/theme.ts";
import { Toaster } from "@/components/ui/toast.tsx";
import "./globals.css";

export const metadata: Metadata = {
  title: { template: "%s · Sancho", default: "Sancho" },
  description: "Turn the mistakes that AI agents make with your tools into rules that absorb them.",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  // The server writes the theme into the page, so the first paint is already right.
  const theme = parseTheme((await cookies()).get(THEME_COOKIE)?.value);
  return (
    <html lang="en" data-theme={theme} className={`${GeistSans.variable} ${GeistMono.variable}`}>
      <body>
        {children}
        <Toaster />
      </body>
    </html>
  );
}
