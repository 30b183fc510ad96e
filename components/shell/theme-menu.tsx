"use client";

import { SunMoon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "../ui/button.tsx";
import { Menu, MenuCheck } from "../ui/menu.tsx";
import { capitalize } from "../ui/words.ts";
import { parseTheme, THEME_COOKIE, THEMES, type Theme } from "./theme.ts";

const YEAR_SECONDS = 365 * 24 * 3600;

function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `${THEME_COOKIE}=${theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

export function ThemeMenu(): ReactNode {
  const [current, setCurrent] = useState<Theme>("system");
  return (
    <Menu
      onOpenChange={() => setCurrent(parseTheme(document.documentElement.dataset.theme))}
      trigger={
        <IconButton label="Theme">
          <SunMoon />
        </IconButton>
      }
    >
      {THEMES.map((theme) => (
        <MenuCheck key={theme} checked={theme === current} onSelect={() => applyTheme(theme)}>
          {capitalize(theme)}
        </MenuCheck>
      ))}
    </Menu>
  );
}
