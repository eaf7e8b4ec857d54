import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: "default" | "primary" | "danger" | "quiet";
  small?: boolean;
  icon?: LucideIcon;
}

export function Button({ variant, small, icon: Icon, className = "", children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${small ? "small" : ""} ${className}`}
      data-variant={variant}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className = "",
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <Button
      variant="quiet"
      className={`icon-button ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    />
  );
}
