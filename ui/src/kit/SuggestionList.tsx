import { useEffect } from "react";

interface Props<Option> {
  /** The field that keeps the focus names `${id}-${active}` as its active descendant. */
  id: string;
  label: string;
  options: Option[];
  active: number;
  onPick: (option: Option) => void;
}

/** Shows the suggestions for what is typed into a field. */
export function SuggestionList<Option extends { label: string; hint?: string }>(props: Props<Option>) {
  const { id, label, options, active, onPick } = props;
  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [id, active]);
  return (
    <ul
      id={id}
      className="options plain-list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      onMouseDown={(event) => event.preventDefault()}
    >
      {options.map((option, index) => (
        <li
          key={index}
          id={`${id}-${index}`}
          className="row"
          role="option"
          aria-selected={index === active}
          onClick={() => onPick(option)}
        >
          <span className="truncate">{option.label}</span>
          <span className="grow truncate muted small">{option.hint}</span>
        </li>
      ))}
    </ul>
  );
}
