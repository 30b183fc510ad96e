import type { ReactNode } from "react";

export function Logo({ size = 20 }: { size?: number }): ReactNode {
  return (
    <svg aria-hidden="true" viewBox="0 0 32 32" width={size} height={size}>
      <rect width="32" height="32" rx="8" fill="var(--color-accent-solid)" />
      <path
        d="M22 9h-8.5a3.5 3.5 0 0 0 0 7h5a3.5 3.5 0 0 1 0 7H10"
        fill="none"
        stroke="#fff"
        strokeWidth="3"
        strokeLinecap="round"
      />
    </svg>
  );
}
