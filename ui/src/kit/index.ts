import "./kit.css";

export { Button, IconButton } from "./Button";
export { Badge, Callout, Empty, ProblemView, type Tone } from "./Callout";
export { copy, CopyButton } from "./copy";
export { Field, Select, Switch } from "./fields";
export { highlight, type Token, Tokens, useHighlight } from "./highlight";
export { useAction, useCall } from "./hooks";
export { Menu, type MenuItem } from "./Menu";
export { Confirm, Modal, modalIsOpen, onModalClosed } from "./Modal";
export { attempt, toast, Toasts } from "./toast";
export { Visible } from "./Visible";
