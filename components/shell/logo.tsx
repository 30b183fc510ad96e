import type { ReactNode } from "react";

export function Logo({ size = 20 }: { size?: number }): ReactNode {
  return (
    <svg aria-hidden="true" viewBox="0 0 32 32" width={size} height={size}>
      <rect width="32" height="32" rx="8" fill="var(--color-accent-solid)" />
      <path d="M13.5 16h5L21 27H11z" fill="#fff" opacity=".55" />
      <path d="M16 14 7 9l4-4zm0 0 5-9 4 4zm0 0 9 5-4 4zm0 0-5 9-4-4z" fill="#fff" />
    </svg>
  );
}
