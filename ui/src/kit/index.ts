export { AfterPaint, firstPaint, nextPaint } from "./AfterPaint";
export { Button, IconButton } from "./Button";
export { Badge, Callout, Empty, ProblemView, type Tone } from "./Callout";
export { copy, CopyButton } from "./copy";
export { Details } from "./Details";
export { ErrorBoundary } from "./ErrorBoundary";
export { Field, Select, Switch } from "./fields";
export {
  finishTypeAhead,
  focusComposer,
  focusComposerField,
  guardKeys,
  isBusyOutsideComposer,
  modalIsOpen,
  moveFocus,
  onModalClosed,
  startTypeAhead,
  STRAY_KEY_MS,
  suspendTypeAhead,
  type TypedAhead,
  useSessionFocus,
} from "./focus";
export { highlight, type Token, Tokens, useHighlight } from "./highlight";
export { entersText, isComposing, isEditable, isHeld, isPressingKeys, isPrintable, MOD } from "./keys";
export { lazyFeature } from "./lazyFeature";
export { Menu, type MenuItem } from "./Menu";
export { Confirm, Modal } from "./Modal";
export { isOperationInView, runOperation, useOperation } from "./operations";
export { useBackendQuery } from "./queries";
export { quote } from "./quote";
export { guardRepeatedPresses } from "./repeatedPresses";
export { isTerminalKey, type ShortcutName, shortcutLabel, SHORTCUTS } from "./shortcuts";
export { Splitter } from "./Splitter";
export { SuggestionList } from "./SuggestionList";
export { attempt, toast, Toasts, toastUntilDismissed } from "./toast";
export { TypeAheadField } from "./TypeAheadField";
export { isTyping, watchTyping } from "./typing";
export { useInterval } from "./useInterval";
export { Visible } from "./Visible";
export { WithCode } from "./WithCode";
