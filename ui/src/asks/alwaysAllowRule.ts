/**
 * Splits what "Always allow" would grant into the switch to accepting edits and the rules. The mode's name stands
 * first or last, and no rule is a bare lower-case word.
 */
export function grantsOf(rule: string) {
  const rules = rule.replace(/^acceptEdits(, |$)|, acceptEdits$/, "");
  return { acceptsEdits: rules !== rule, rules };
}
