import { Copy } from "lucide-react";
import { textNow, useText } from "../i18n";
import { Button, type ButtonProps, IconButton } from "./Button";
import { attempt, toast } from "./toast";

/** Copies a text. It takes a promise too, because WebKit allows the write only while the click is being handled. */
export async function copy(text: string | Promise<string>, confirmation = textNow()("copied")) {
  const blob = Promise.resolve(text).then((text) => new Blob([text], { type: "text/plain" }));
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  await attempt(Promise.all([blob, written]).then(() => toast(confirmation)));
}

/** Shows a button that copies `text`. With no children it is an icon button. */
export function CopyButton({ text, children, ...rest }: ButtonProps & { text: string }) {
  const t = useText();
  const onClick = () => void copy(text);
  return children ? (
    <Button icon={Copy} onClick={onClick} {...rest}>
      {children}
    </Button>
  ) : (
    <IconButton small label={t("copy")} onClick={onClick} {...rest} icon={Copy} />
  );
}
