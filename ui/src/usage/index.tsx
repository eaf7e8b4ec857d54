export const UsagePage: (props: object) => React.ReactNode = () => null;
export const SessionCost: (props: { session: string }) => React.ReactNode = () => null;
export const ContinueCost: (props: { session: string }) => React.ReactNode = () => null;
