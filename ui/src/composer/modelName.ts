/** Turns the id of one of Claude's models on any provider into its name, such as "Opus 5.1". Other ids stay. */
export function modelName(id: string) {
  const [, family, major, minor] = /claude-([a-z]+)-(\d+)(?:[-.](\d{1,2})(?!\d))?/.exec(id) ?? [];
  if (!family) return id;
  const version = minor ? `${major}.${minor}` : major;
  return `${family.charAt(0).toUpperCase()}${family.slice(1)} ${version}${id.endsWith("[1m]") ? " (1M)" : ""}`;
}
