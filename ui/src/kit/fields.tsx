import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: ReactNode;
  /** This is one input, textarea or Select. */
  children: ReactNode;
}

export function Field({ label, hint, error, children }: FieldProps) {
  return (
    <div className="field">
      <label className="field">
        <span className="field-label">{label}</span>
        {children}
      </label>
      {hint && <div className="muted small">{hint}</div>}
      {error && (
        <div className="field-error small" role="alert">
          {error}
        </div>
      )}
    </div>
  );
}

interface SelectProps<Value> extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: Value;
  options: readonly { value: Value; label: string; disabled?: boolean }[];
  onChange: (value: Value) => void;
  /** A Select outside a Field needs this as its accessible name. */
  label?: string;
}

export function Select<Value extends string | null>(props: SelectProps<Value>) {
  const { value, options, onChange, label, className = "", ...rest } = props;
  return (
    <span className={`select ${className}`}>
      <select
        aria-label={label}
        title={label}
        value={value ?? ""}
        onChange={(event) => {
          const chosen = options[event.target.selectedIndex];
          if (chosen) onChange(chosen.value);
        }}
        {...rest}
      >
        {options.map((option) => (
          <option key={option.value ?? ""} value={option.value ?? ""} disabled={option.disabled}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden />
    </span>
  );
}

interface SwitchProps {
  label: string;
  hint?: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, hint, onChange, ...rest }: SwitchProps) {
  return (
    <label className="switch">
      <input type="checkbox" role="switch" onChange={(event) => onChange(event.target.checked)} {...rest} />
      <span>
        {label}
        {hint && <small className="muted small">{hint}</small>}
      </span>
    </label>
  );
}
