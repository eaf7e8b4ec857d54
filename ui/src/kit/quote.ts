/**
 * Marks material that a message only passes on, such as a log, as a Markdown quotation. The built-in classifier
 * never takes a quoted line as the user's word. The result must start a line of the message.
 */
export function quote(material: string) {
  // Claude Code would attach the file that an `@` names after a space, or after a mark such as `。`.
  return material
    .split(/\r\n|[\r\n]/)
    .map((line) => `> ${line}`.replace(/(?<=[^!-~])@/g, "\u2060@"))
    .join("\n");
}
