export const ChangesPanel: (props: { session: string }) => React.ReactNode = () => null;
export const EditDiff: (props: { path: string; before: string; after: string }) => React.ReactNode = () => null;
export const RemoveWorktree: (props: { session: string; onDone: (removed: boolean) => void }) => React.ReactNode = () => null;
