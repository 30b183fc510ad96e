import type { ReactNode } from "react";

export function Logo({ size = 20 }: { size?: number }): ReactNode {
  return (
    <svg aria-hidden="true" viewBox="0 0 32 32" width={size} height={size}>
      <rect width="32" height="32" rx="8" fill="var(--color-accent-solid)" />
      <path d="M16 16V5l6 2zM16 16h11l-2 6zM16 16v11l-6-2zM16 16H5l2-6z" fill="#fff" />
    </svg>
  );
}
