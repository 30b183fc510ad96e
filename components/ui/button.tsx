import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "./link.tsx";

const VARIANTS = {
  primary: "border-transparent bg-accent-solid text-white hover:brightness-95",
  secondary: "border-line-strong bg-panel text-ink hover:bg-raised",
  ghost: "border-transparent text-muted hover:bg-raised hover:text-ink",
  danger: "border-transparent bg-bad-solid text-white hover:brightness-95",
};

const SIZES = { sm: "h-7 px-2 text-xs", md: "h-8 px-3 text-sm", icon: "size-7" };

interface Look {
  variant?: keyof typeof VARIANTS;
  /** `icon` needs an `aria-label`. */
  size?: keyof typeof SIZES;
  className?: string;
}

/** For a plain `<a download>` or a `<label>` that should look like a button. */
export function buttonClass({ variant = "secondary", size = "md", className }: Look = {}): string {
  return clsx(
    "inline-flex shrink-0 select-none items-center justify-center gap-1.5 whitespace-nowrap rounded-md border",
    "font-medium disabled:pointer-events-none disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

type ButtonProps = ComponentProps<"button"> & Look & { busy?: boolean };

export function Button({ variant, size, className, busy, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      {...rest}
      disabled={busy || rest.disabled}
      className={buttonClass({ variant, size, className })}
    >
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  className,
  ...rest
}: ComponentProps<typeof Link> & Look): ReactNode {
  return <Link {...rest} className={buttonClass({ variant, size, className })} />;
}

/** An icon alone, so it must be given a name. */
export function IconButton({ label, ...rest }: ButtonProps & { label: string }): ReactNode {
  return <Button size="icon" variant="ghost" aria-label={label} {...rest} />;
}
