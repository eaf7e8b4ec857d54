import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import { useText } from "../i18n";
import { moveFocus, useTypeAhead } from "./focus";
import { isComposing } from "./keys";

/** Takes what the user types while a session or a terminal opens. It becomes visible only if that takes a while. */
export function TypeAheadField({ onCancel }: { onCancel: () => void }) {
  const t = useText();
  const { isActive, text, isSubmitted } = useTypeAhead();
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    moveFocus(field.current);
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
  }, [isActive]);
  if (!isActive) return null;

  const onKeyDown = (event: KeyboardEvent) => {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Escape") onCancel();
    else if (event.key === "Enter" && !event.shiftKey)
      useTypeAhead.setState({ isSubmitted: text.trim() !== "" });
    else return;
    event.preventDefault();
  };
  // If the user types on after Enter, that Enter becomes a line break and nothing is sent.
  const withLineBreak = (value: string) =>
    isSubmitted && value.startsWith(text) ? `${text}\n${value.slice(text.length)}` : value;
  return (
    <textarea
      ref={field}
      data-type-ahead
      className="type-ahead"
      rows={2}
      aria-label={t("app-type-ahead")}
      placeholder={t("app-type-ahead")}
      value={text}
      onChange={({ target }) =>
        useTypeAhead.setState({ text: withLineBreak(target.value), isSubmitted: false })
      }
      onKeyDown={onKeyDown}
    />
  );
}
