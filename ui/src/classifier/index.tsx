export const ClassifierSettings: (props: object) => React.ReactNode = () => null;
export const ChooseBuiltIn: (props: { session: string; onChosen: () => void }) => React.ReactNode = () => null;
