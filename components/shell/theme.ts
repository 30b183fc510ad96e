export const THEME_COOKIE = "sancho-theme";
export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

export const parseTheme = (text: string | undefined): Theme =>
  THEMES.find((theme) => theme === text) ?? "system";
